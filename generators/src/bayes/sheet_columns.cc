#include "bayes/sheet_columns.h"

#include <algorithm>
#include <optional>
#include <string>

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal::training {
namespace {

// Text in at most one of this many cells, among numbers, is taken for a mistake.
constexpr std::size_t kRowsPerStray = 10;

// As "1,234,567": no leading zero, then threes.
bool IsGrouped(std::string_view digits, char mark) {
  if (digits.empty() || digits.starts_with('0') || digits.size() % 4 == 0) return false;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    if ((digits[at] == mark) != ((digits.size() - at) % 4 == 0)) return false;
  }
  return true;
}

// The number, if the text is one with this decimal mark.
std::optional<std::string> Reading(std::string_view cell, char decimal) {
  const char thousands = decimal == '.' ? ',' : '.';
  std::string text = Replaced(Folded(cell), "\xE2\x88\x92", "-");
  for (const char* mark : {" ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"}) {
    text = Replaced(std::move(text), mark, "\n");
  }
  const std::size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t end = std::min(text.find(decimal), text.size());
  if (text.find_first_of({thousands, '\n'}, end) != std::string::npos) return std::nullopt;
  std::ranges::replace(text, '\n', thousands);
  if (text.find(thousands) != std::string::npos) {
    if (!IsGrouped(std::string_view(text).substr(start, end - start), thousands))
      return std::nullopt;
    std::erase(text, thousands);
  }
  std::ranges::replace(text, decimal, '.');
  if (!NumberIn(text)) return std::nullopt;
  return Spelt(ColumnKind::kNumber, text);
}

// The decimal mark that the file's unambiguous numbers agree on, if any.
std::optional<char> DecimalMarkOf(const Sheet& sheet, std::span<const ColumnKind> kinds) {
  bool points = false;
  bool commas = false;
  for (const SheetRow& row : sheet.rows) {
    for (std::size_t column = 0; column < kinds.size(); ++column) {
      const std::string& text = row.cells[column].text;
      if (kinds[column] != ColumnKind::kNumber || text.find_first_of(".,") == std::string::npos)
        continue;
      points = points || !Reading(text, ',');
      commas = commas || !Reading(text, '.');
    }
  }
  if (points == commas) return std::nullopt;
  return points ? '.' : ',';
}

std::string SpeltNumber(const Sheet& sheet, std::size_t line, const std::string& text,
                        std::optional<char> decimal) {
  if (text.find_first_of(".,") == std::string::npos) return *Reading(text, '.');
  const std::optional<std::string> by_point = Reading(text, '.');
  const std::optional<std::string> by_comma = Reading(text, ',');
  if (!by_point || !by_comma) return by_point ? *by_point : *by_comma;
  const char usual = sheet.separator == ';' ? ',' : '.';
  if (!decimal && text.find(usual) == std::string::npos) {
    sheet.Fail(line,
               Cited(text) + " could be " + *by_point + " or " + *by_comma +
                   "; save the numbers with no thousands separator, or with a fourth decimal");
  }
  return decimal.value_or(usual) == '.' ? *by_point : *by_comma;
}

// One slip would make the whole column text, and the model would then match no number in it.
void RejectStrays(const Sheet& sheet, std::size_t column) {
  const SheetRow* first = nullptr;
  std::size_t numbers = 0;
  std::size_t words = 0;
  for (const SheetRow& row : sheet.rows) {
    const Cell& cell = row.cells[column];
    if (KindOfCell(cell.text) == ColumnKind::kNumber) {
      ++numbers;
      continue;
    }
    if (!cell.text.empty()) ++words;
    if (first == nullptr && !cell.quoted) first = &row;
  }
  if (first == nullptr || numbers == 0) return;
  const bool like_header = first == &sheet.rows.front() && words == 1 && numbers > 1;
  if (!like_header && words * kRowsPerStray > sheet.rows.size()) return;
  const std::string& text = first->cells[column].text;
  sheet.Fail(first->line,
             "column " + std::to_string(column + 1) + " holds numbers, but here it " +
                 (text.empty() ? "is empty" : "has " + Cited(text)) +
                 "; write a number, or quote the cell if the column is text" +
                 (like_header ? "; if this row is a header, name its last column `label`" : ""));
}

// A NaN marks a value that is missing, and the row would teach a label for no input.
void RejectNans(const Sheet& sheet, std::span<const ColumnKind> kinds) {
  for (const SheetRow& row : sheet.rows) {
    for (std::size_t column = 0; column < kinds.size(); ++column) {
      const Cell& cell = row.cells[column];
      const bool is_number = kinds[column] == ColumnKind::kNumber;
      if (is_number ? Reading(cell.text, '.') != "nan" : cell.quoted || cell.text != "NaN")
        continue;
      sheet.Fail(row.line,
                 "column " + std::to_string(column + 1) + " has " + Cited(cell.text) +
                     ", which stands for a missing value; write " +
                     (is_number ? "a number" : "the value, quote the cell if it is text,") +
                     " or remove the row");
    }
  }
}

}  // namespace

ColumnKind KindOfCell(std::string_view text) {
  if (NumberIn(text) || Reading(text, '.') || Reading(text, ',')) return ColumnKind::kNumber;
  const std::string word = Folded(text);
  return word == "true" || word == "false" ? ColumnKind::kBool : ColumnKind::kText;
}

ColumnKind KindOfColumn(std::span<const SheetRow> rows, std::size_t column) {
  if (rows.empty()) return ColumnKind::kText;
  const ColumnKind kind = KindOfCell(rows.front().cells[column].text);
  const auto fits = [&](const SheetRow& row) { return KindOfCell(row.cells[column].text) == kind; };
  return kind != ColumnKind::kText && std::ranges::all_of(rows, fits) ? kind : ColumnKind::kText;
}

std::vector<ColumnKind> SpellColumns(Sheet& sheet, std::size_t columns) {
  std::vector<ColumnKind> kinds;
  for (std::size_t column = 0; column < columns; ++column) {
    kinds.push_back(KindOfColumn(sheet.rows, column));
    if (kinds.back() == ColumnKind::kText) RejectStrays(sheet, column);
  }
  RejectNans(sheet, kinds);
  const std::optional<char> decimal = DecimalMarkOf(sheet, kinds);
  for (SheetRow& row : sheet.rows) {
    for (std::size_t column = 0; column < columns; ++column) {
      std::string& text = row.cells[column].text;
      if (kinds[column] == ColumnKind::kNumber) text = SpeltNumber(sheet, row.line, text, decimal);
      if (kinds[column] == ColumnKind::kBool) text = Folded(text);
    }
  }
  return kinds;
}

}  // namespace gtest_mr::internal::training
