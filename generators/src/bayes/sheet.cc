#include "bayes/sheet.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "bayes/spelling.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal::training {
namespace {

constexpr std::string_view kSeparators = ",;\t|";

// Also strips what cannot be seen: a no-break or zero-width space, the byte-order mark of an
// appended file, and the end-of-file mark of DOS.
std::string_view Stripped(std::string_view text) {
  constexpr std::array<std::string_view, 4> kUnseen = {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF",
                                                       "\x1A"};
  for (std::size_t size = std::string::npos; text.size() != size;) {
    size = text.size();
    text = Trim(text);
    for (const std::string_view unseen : kUnseen) {
      if (text.starts_with(unseen)) text.remove_prefix(unseen.size());
      if (text.ends_with(unseen)) text.remove_suffix(unseen.size());
    }
  }
  return text;
}

// The separator before the first label that ends a line. A count of characters would be misled
// by decimal commas.
std::optional<char> SeparatorBeforeLabel(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    std::string line = Lowercase(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    line.erase(line.find_last_not_of(",;\t| \"\xC2\xA0") + 1);
    if (!line.ends_with(kCover)) continue;
    line.resize(line.size() -
                std::string_view(line.ends_with(kUncover) ? kUncover : kCover).size());
    const std::size_t before = line.find_last_not_of("\t \"\xC2\xA0");
    if (before != std::string::npos && kSeparators.find(line[before]) != std::string::npos)
      return line[before];
    if (line.find('\t', before + 1) != std::string::npos) return '\t';
  }
  return std::nullopt;
}

char SeparatorOf(std::string_view text) {
  if (const std::optional<char> separator = SeparatorBeforeLabel(text)) return *separator;
  return std::ranges::max(kSeparators, {}, [&](char one) { return std::ranges::count(text, one); });
}

class Splitter {
 public:
  Splitter(std::string_view text, Sheet& sheet) : rest_(text), sheet_(sheet) {}

  void Run() {
    ChooseSeparator();
    while (!rest_.empty()) {
      SheetRow row{line_, {}};
      do {
        row.cells.push_back(NextCell());
      } while (Skip(sheet_.separator));
      if (Skip('\n')) ++line_;
      while (!row.cells.empty() && Stripped(row.cells.back().text).empty()) row.cells.pop_back();
      if (!row.cells.empty()) sheet_.rows.push_back(std::move(row));
    }
  }

 private:
  // Excel takes the separator from a first line such as `sep=;`.
  void ChooseSeparator() {
    const std::string_view first = rest_.substr(0, rest_.find('\n'));
    const std::string_view hint = first.substr(first.starts_with('"') ? 1 : 0, 5);
    if (hint.size() == 5 && Lowercase(hint).starts_with("sep=")) {
      sheet_.separator = hint.back();
      rest_.remove_prefix(first.size());
    } else {
      sheet_.separator = SeparatorOf(rest_);
    }
  }

  bool Skip(char byte) {
    if (!rest_.starts_with(byte)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view TakeToCellEnd() {
    const std::array ends = {sheet_.separator, '\n'};
    const std::string_view taken =
        rest_.substr(0, rest_.find_first_of(ends.data(), 0, ends.size()));
    rest_.remove_prefix(taken.size());
    return Stripped(taken);
  }

  Cell NextCell() {
    const std::string_view start = rest_;
    const std::string_view plain = TakeToCellEnd();
    if (!plain.starts_with('"')) return {std::string(plain)};
    rest_ = start.substr(start.find('"') + 1);
    Cell cell{TakeQuoted(), /*quoted=*/true};
    if (const std::string_view after = TakeToCellEnd(); !after.empty()) {
      sheet_.Fail(line_, Cited(after) +
                             " follows a closing quote; quote the whole cell, and write a quote "
                             "inside it as \"\"");
    }
    return cell;
  }

  std::string TakeQuoted() {
    std::string text;
    for (;;) {
      const std::size_t quote = rest_.find('"');
      if (quote == std::string::npos) FailOnOpenQuote();
      text += rest_.substr(0, quote);
      rest_.remove_prefix(quote + 1);
      if (!Skip('"')) break;
      text += '"';
    }
    // A quote further down must not close this one, and so swallow the rows between.
    const std::string_view whole_lines = std::string_view(text).substr(0, text.rfind('\n') + 1);
    if (SeparatorBeforeLabel(whole_lines) == sheet_.separator) FailOnOpenQuote();
    line_ += static_cast<std::size_t>(std::ranges::count(text, '\n'));
    return text;
  }

  [[noreturn]] void FailOnOpenQuote() const {
    sheet_.Fail(line_, "a quote is never closed; add the closing \", or remove the opening one");
  }

  std::string_view rest_;
  std::size_t line_ = 1;
  Sheet& sheet_;
};

}  // namespace

void Sheet::Fail(std::size_t line, const std::string& problem) const {
  throw Error(path + ":" + std::to_string(line) + ": " + problem);
}

Sheet ReadSheet(const std::string& path) {
  Sheet sheet;
  sheet.path = path;
  const std::string text = ReadTextFile(path, "training file");
  Splitter(text, sheet).Run();
  return sheet;
}

std::string Folded(std::string_view text) { return Lowercase(Stripped(text)); }

}  // namespace gtest_mr::internal::training
