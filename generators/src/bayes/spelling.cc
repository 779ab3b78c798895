#include "bayes/spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "gtest_mr/support/number_from.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal::training {
namespace {

constexpr double kBeyondIntegers = 1e20;
constexpr std::size_t kMostCitedBytes = 60;

// Works on the digits, since a double would merge integers beyond 2^53.
std::optional<std::string> SpeltInteger(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t end = std::min(text.find_first_not_of("0123456789"), text.size());
  const bool whole =
      end == text.size() ||
      (text[end] == '.' && text.find_first_not_of('0', end + 1) == std::string::npos);
  if (end == 0 || !whole) return std::nullopt;
  const std::size_t start = text.find_first_not_of('0');
  if (start >= end) return "0";
  return std::string(negative ? "-" : "").append(text.substr(start, end - start));
}

}  // namespace

std::optional<double> NumberIn(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return NumberFrom<double>(text);
}

std::string Spelt(double number) {
  if (std::isnan(number)) return "nan";
  if (number == 0) return "0";
  std::array<char, 32> text{};
  char* const end = text.data() + text.size();
  const bool whole = std::fabs(number) < kBeyondIntegers && std::trunc(number) == number;
  return {text.data(), whole ? std::to_chars(text.data(), end, number, std::chars_format::fixed).ptr
                             : std::to_chars(text.data(), end, number).ptr};
}

std::string Spelt(ColumnKind kind, std::string_view text) {
  if (kind == ColumnKind::kText) return std::string(text);
  if (kind == ColumnKind::kBool) {
    return text == "1" ? "true" : (text == "0" ? "false" : Lowercase(text));
  }
  if (std::optional<std::string> integer = SpeltInteger(text)) return *std::move(integer);
  if (const std::optional<double> number = NumberIn(text)) return Spelt(*number);
  return std::string(text == "true" ? "1" : (text == "false" ? "0" : text));
}

std::string Cited(std::string_view text) {
  std::string cited = "\"";
  for (const char byte : Legible(Shortened(text, kMostCitedBytes))) {
    cited += byte == '\n' ? std::string_view("\\n") : std::string_view(&byte, 1);
  }
  return cited + '"';
}

}  // namespace gtest_mr::internal::training
