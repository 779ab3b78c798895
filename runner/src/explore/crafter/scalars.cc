#include "explore/crafter/scalars.h"

#include <array>
#include <cmath>
#include <ctime>

#include "gtest_mr/http/base64.h"
#include "gtest_mr/support/hash.h"

namespace gtest_mr::internal::explore {
namespace {

template <typename T, std::size_t kSize>
T Pick(const std::array<T, kSize>& choices, int variant) {
  return choices[static_cast<std::size_t>(std::max(variant, 0)) % kSize];
}

std::int64_t TicksOf(const Field& epoch) { return epoch.Is(trait::kMilliseconds) ? 1000 : 1; }

// Any start is before any end.
std::string TimeOfDay(const Field& field, std::uint64_t hash) {
  const bool is_end = field.Is(trait::kEnd) || field.Is(trait::kDeadline);
  const std::int64_t quarters = (is_end ? 56 : 28) + static_cast<std::int64_t>(hash % 20);
  const std::string moment = TimeText(quarters * kHour / 4);
  return moment.substr(moment.find('T') + 1);
}

std::string TextWithSyntax(const Field& field, const std::string& marker, int variant, int style) {
  const std::uint64_t hash = HashText(marker);
  // The domains that are reserved for examples reach nobody.
  const std::string host = style == 0 ? "example.invalid" : "example.com";
  if (field.schema->format == "time") return TimeOfDay(field, hash);
  if (field.Is(trait::kBase64)) return Base64Encoded(marker);
  if (field.Is(trait::kJsonText)) return Json{{"mr", marker}}.Dump();
  if (field.Is(trait::kEmail)) return marker + "@" + host;
  if (field.Is(trait::kUrl)) return "https://example.invalid/" + marker;
  if (field.Is(trait::kHost)) return marker + ".invalid";
  if (field.Is(trait::kPassword)) return marker + "-Aa1!";
  if (field.Is(trait::kUuid)) return UuidFrom(hash);
  if (field.Is(trait::kColour)) return (style == 0 ? "#" : "") + Hex(hash & 0xffffffU, 6);
  if (field.Is(trait::kPhone)) return "+1202555" + std::to_string(10100 + hash % 100).substr(1);
  if (field.Is(trait::kCurrency)) return Pick(std::array{"USD", "EUR"}, style);
  if (field.Is(trait::kCountry)) return Pick(std::array{"US", "DE", "FR"}, variant);
  if (field.Is(trait::kLanguage)) return Pick(std::array{"en", "de", "fr"}, variant);
  if (field.Is(trait::kTimeZone))
    return Pick(std::array{"UTC", "Europe/Berlin", "Asia/Tokyo"}, variant);
  if (field.Is(trait::kWholeAsText)) return NumberFor(field, variant, style).Text();
  if (field.Is(trait::kDecimalAsText)) return NumberFor(field, variant, style).Text() + ".00";
  return "";
}

// Text of the same form: its digits are drawn anew or, if it has none, its last letters.
std::string Varied(std::string text, std::uint64_t bits) {
  constexpr std::size_t kVariedLetters = 4;
  const bool has_digits = text.find_first_of("0123456789") != std::string::npos;
  // A prefix, as in an ISBN, often has a meaning.
  const std::size_t kept =
      has_digits ? text.size() / 3 : text.size() - std::min(text.size(), kVariedLetters);
  for (std::size_t at = kept; at < text.size(); ++at) {
    bits = Scramble(bits + kGoldenRatio);
    char& byte = text[at];
    if (IsDigit(byte)) byte = static_cast<char>('0' + bits % 10);
    if (!has_digits && IsLetter(byte))
      byte = static_cast<char>((byte & ' ') + 'A' + static_cast<int>(bits % 26));
  }
  return text;
}

// A little above the number, since a service may have limits that its document lacks.
Json VariedNumber(const Field& field, const Json& number, std::uint64_t bits) {
  constexpr double kWidestSpan = 500;
  if (!number.IsNumber()) return number;
  const Schema& schema = *field.schema;
  const double least = schema.maximum && schema.minimum ? schema.minimum->value.AsDouble()
                       : schema.maximum                 ? 1
                                                        : number.AsDouble();
  const double span =
      schema.maximum ? std::clamp(schema.maximum->value.AsDouble() - least, 0.0, 1e9) : kWidestSpan;
  return NumberAsJson(least + static_cast<double>(bits % (static_cast<std::uint64_t>(span) + 1)));
}

}  // namespace

Json TextFor(const Field& field, const std::string& marker, int variant, int style) {
  if (std::string text = TextWithSyntax(field, marker, variant, style); !text.empty()) return text;
  std::string text = style == 1 ? Uppercase(marker) : marker;
  const Schema& schema = *field.schema;
  constexpr std::uint64_t kLongest = 4096;
  if (text.size() < schema.min_length) text.resize(std::min(schema.min_length, kLongest), 'x');
  // The end of a marker is what tells it from the others.
  if (schema.max_length && text.size() > *schema.max_length)
    text.erase(0, text.size() - *schema.max_length);
  return text;
}

Json NumberFor(const Field& field, int variant, int style, int jitter) {
  const Schema& schema = *field.schema;
  const double step = schema.multiple_of.empty() ? 1 : schema.multiple_of[0].AsDouble();
  const auto edge = [&](const std::optional<Schema::Bound>& bound, double inwards,
                        double otherwise) {
    return bound ? bound->value.AsDouble() + (bound->exclusive ? inwards : 0) : otherwise;
  };
  const double least = edge(schema.minimum, step, 0);
  const double most = edge(schema.maximum, -step, 1e15);
  // An instance that others draw on must have room for them, and they must ask for little.
  const bool is_supply = field.Is(trait::kSupply);
  const bool is_demand = field.Is(trait::kDemand);
  double number = Pick(std::array<double, 8>{9, 10, 120, 10, 25, 3, 1000, 47}, variant);
  if (number > 10) number += jitter;
  if (is_demand || field.Is(trait::kHowMany))
    number = Pick(std::array<double, 6>{1, 2, 4, 2, 3, 5}, variant);
  if (variant < 0) number = is_supply ? 1000 : is_demand ? 2 : 20;
  if (field.Is(trait::kPercent) && !schema.maximum) number = std::fmod(number, 50) + 1;
  if (field.Is(trait::kYear)) number = 2000 + std::fmod(number, 24);
  if (style > 0) number = style == 1 ? std::max(least, 1.0) : 100;
  if (step > 1) number *= step;
  if (number < least) number += std::ceil(least / step) * step;
  if (number > most) {
    const double span = std::floor((most - std::max(least, 0.0)) / step) + 1;
    number = variant < 0 || span < 2 ? most : std::max(least, 0.0) + std::fmod(number, span) * step;
  }
  return NumberAsJson(number);
}

Json TimeFor(const Field& field, const std::string& marker, int style) {
  const bool is_date = field.Is(trait::kDateOnly);
  const bool is_past = style == 2 || field.Is(trait::kInPast);
  const std::uint64_t hash = HashText(marker);
  const auto days = static_cast<std::int64_t>(style == 0 ? 14 + hash % 110 * 3 : 1 + hash % 20);
  const std::int64_t today = std::time(nullptr) / kDay * kDay;
  const std::int64_t start = today + (is_past ? -days - 3 : days) * kDay +
                             static_cast<std::int64_t>(9 + (hash >> 32) % 3 * 2) * kHour;
  if (field.IsEpoch())
    return (start + (field.Is(trait::kDeadline) ? 2 * kDay : 0)) * TicksOf(field);
  if (is_date) return DateText(start + (field.Is(trait::kDeadline) ? 2 * kDay : 0));
  return TimeText(start + (field.Is(trait::kDeadline) ? 2 * kHour : 0));
}

Json ChoiceFor(const Field& field, int variant, int style) {
  const std::vector<Json> choices = field.Choices();
  if (variant < 0 && style == 0)
    return field.default_value.value_or(field.IsFlag() ? Json(false) : choices[0]);
  // Two fields must not vary in step, or no item would tell their filters apart.
  const auto index = static_cast<std::size_t>(std::max(variant, 0));
  const std::uint64_t hash = HashText(field.name);
  const std::size_t drift =
      index / choices.size() * (hash % 3) / 2 + index / (2 * choices.size()) * (hash / 3 % 2);
  return choices[(index + drift + static_cast<std::size_t>(style)) % choices.size()];
}

Json TimeAfter(const Field& field, const Json& time, std::int64_t seconds) {
  if (time.IsInt()) return time.AsInt() + seconds * TicksOf(field);
  const std::int64_t moved = static_cast<std::int64_t>(InstantOf(time).value_or(0)) + seconds;
  return time.Text().size() == 10 ? DateText(moved) : TimeText(moved);
}

Json MovedTime(const Field& field, const Json& current) {
  const bool is_date = current.IsString() && current.Text().size() == 10;
  const bool is_start = field.Is(trait::kStart);
  const std::int64_t step = is_date || !(is_start || field.Is(trait::kEnd)) ? kDay : kHour;
  return TimeAfter(field, current, is_start ? -step : step);
}

Json ValueLike(const Field& field, const Json& value, std::uint64_t bits) {
  constexpr std::uint64_t kDays = 3000;
  if (field.IsTime())
    return TimeAfter(field, value, static_cast<std::int64_t>(1 + bits % kDays) * kDay);
  return value.IsString() ? Json(Varied(value.AsString(), bits)) : VariedNumber(field, value, bits);
}

}  // namespace gtest_mr::internal::explore
