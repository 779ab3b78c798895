// Numbers. A double stands for its shortest decimal, which is what goes over the wire.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "gtest_mr/json/json.h"
#include "gtest_mr/json/source.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/number_from.h"
#include "json/storage.h"

namespace gtest_mr {
namespace {

using internal::JsonAccess;
using internal::NumberFrom;

// Up to here, doubles hold every integer.
constexpr double kExactIntegers = 9007199254740992.0;

template <typename Real>
std::string Scientific(Real number) {
  std::array<char, 32> text{};
  const auto format = std::chars_format::scientific;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, format).ptr};
}

// A whole number written out in full.
std::string DigitsOf(const Json& whole) {
  if (JsonAccess::TagOf(whole) != JsonAccess::Tag::kDouble) return whole.Dump();
  const double number = whole.AsDouble();
  if (std::abs(number) <= kExactIntegers) return std::to_string(static_cast<std::int64_t>(number));
  std::string digits = Scientific(std::abs(number));
  const std::size_t mark = digits.find('e');
  const std::size_t length = *NumberFrom<std::size_t>(digits.substr(mark + 2)) + 1;
  digits.erase(mark);
  std::erase(digits, '.');
  digits.resize(length, '0');
  return number < 0 ? "-" + digits : digits;
}

// Tells a number that underflows from one that overflows.
bool IsBelowOne(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  const auto point = static_cast<double>(std::min(text.find('.'), mark));
  const auto first_digit = static_cast<double>(text.find_first_of("123456789"));
  std::string_view exponent = mark < text.size() ? text.substr(mark + 1) : "0";
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  const std::optional<double> power = NumberFrom<double>(exponent);
  return power ? point - first_digit + *power < 0 : exponent.starts_with('-');
}

}  // namespace

void Json::Init(std::int64_t number) {
  tag_ = Tag::kInt;
  payload_.integer = number;
}

void Json::Init(std::uint64_t number) {
  if (number <= std::numeric_limits<std::int64_t>::max()) {
    return Init(static_cast<std::int64_t>(number));
  }
  tag_ = Tag::kUint;
  payload_.unsigned_integer = number;
}

// So that 0.1F is 0.1.
void Json::Init(float number) { Init(NumberFrom<double>(Scientific(number)).value_or(number)); }

void Json::Init(double number) {
  if (!std::isfinite(number)) {
    throw Error("JSON has no number " + Scientific(number) + "; use a finite one, or null");
  }
  tag_ = Tag::kDouble;
  payload_.real = number;
}

bool Json::IsInteger() const {
  return tag_ == Tag::kDouble ? std::trunc(payload_.real) == payload_.real : IsNumber();
}

bool Json::IsInt() const {
  return tag_ == Tag::kInt || (IsInteger() && NumberFrom<std::int64_t>(DigitsOf(*this)));
}

bool Json::IsUint() const { return IsInteger() && NumberFrom<std::uint64_t>(DigitsOf(*this)); }

std::int64_t Json::AsInt() const {
  if (tag_ == Tag::kInt) return payload_.integer;
  if (!IsInt()) internal::ThrowUnexpectedJson(*this, "a signed 64-bit integer");
  return *NumberFrom<std::int64_t>(DigitsOf(*this));
}

std::uint64_t Json::AsUint() const {
  if (!IsUint()) internal::ThrowUnexpectedJson(*this, "an unsigned 64-bit integer");
  return *NumberFrom<std::uint64_t>(DigitsOf(*this));
}

double Json::AsDouble() const {
  if (tag_ == Tag::kDouble) return payload_.real;
  if (tag_ == Tag::kInt) return static_cast<double>(payload_.integer);
  if (tag_ == Tag::kUint) return static_cast<double>(payload_.unsigned_integer);
  if (tag_ != Tag::kDigits) internal::ThrowUnexpectedJson(*this, "a number");
  return *NumberFrom<double>(*payload_.text);
}

int internal::CompareJsonNumbers(const Json& left, const Json& right) {
  const double one = left.AsDouble();
  const double other = right.AsDouble();
  if (one != other) return one < other ? -1 : 1;
  if (std::abs(one) < kExactIntegers) return 0;
  const std::string these = DigitsOf(left);
  const std::string those = DigitsOf(right);
  if (these == those) return 0;
  const bool nearer_zero =
      these.size() != those.size() ? these.size() < those.size() : these < those;
  return nearer_zero == (one > 0) ? -1 : 1;
}

std::optional<Json> internal::NumberFromText(std::string_view text) {
  const bool whole = text.find_first_of(".eE") == std::string_view::npos;
  if (whole) {
    if (const auto number = NumberFrom<std::int64_t>(text)) return Json(*number);
    if (const auto number = NumberFrom<std::uint64_t>(text)) return Json(*number);
  }
  if (const auto number = NumberFrom<double>(text)) {
    return whole ? JsonAccess::FromDigits(text) : Json(*number);
  }
  if (IsBelowOne(text)) return Json(0.0);
  return std::nullopt;
}

}  // namespace gtest_mr
