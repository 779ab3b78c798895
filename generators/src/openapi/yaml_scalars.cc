#include <algorithm>
#include <cstdint>

#include "gtest_mr/support/number_from.h"
#include "openapi/yaml.h"

namespace gtest_mr::internal::reading {
namespace {

std::string_view TakeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool Take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || any_of.find(text[0]) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<Json> InBase(std::string_view digits, int base) {
  if (const auto number = NumberFrom<std::uint64_t>(digits, base)) return *number;
  return std::nullopt;
}

std::optional<Json> Number(std::string_view text) {
  if (text.starts_with("0x")) return InBase(text.substr(2), 16);
  if (text.starts_with("0o")) return InBase(text.substr(2), 8);
  std::string_view rest = text;
  Take(rest, "+-");
  std::string_view whole = TakeDigits(rest);
  const std::string_view after_whole = rest;
  const bool has_fraction = Take(rest, ".") && !TakeDigits(rest).empty();
  if (whole.empty() && !has_fraction) return std::nullopt;
  if (Take(rest, "eE")) {
    Take(rest, "+-");
    if (TakeDigits(rest).empty()) return std::nullopt;
  }
  if (!rest.empty()) return std::nullopt;
  whole.remove_prefix(std::min(whole.find_first_not_of('0'), whole.size()));
  return NumberFromText((text[0] == '-' ? "-" : "") + std::string(whole.empty() ? "0" : whole) +
                        std::string(after_whole));
}

}  // namespace

Json PlainScalar(std::string_view text) {
  if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL") return {};
  if (text == "true" || text == "True" || text == "TRUE") return true;
  if (text == "false" || text == "False" || text == "FALSE") return false;
  std::optional<Json> number = Number(text);
  return number ? *std::move(number) : Json(text);
}

}  // namespace gtest_mr::internal::reading
