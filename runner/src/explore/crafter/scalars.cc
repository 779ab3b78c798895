#include "explore/crafter/scalars.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include "explore/domain/values.h"
#include "gtest_mr/http/base64.h"
#include "gtest_mr/support/hash.h"
#include "gtest_mr/support/text.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

template <typename T, std::size_t kSize>
T Pick(const std::array<T, kSize>& choices, int variant) {
  return choices[static_cast<std::size_t>(std::max(variant, 0)) % kSize];
}

std::int64_t TicksOf(const Field& epoch) {
  return HasWord(epoch.name + " " + epoch.description, "millisecond milli millis ms") ? 1000 : 1;
}

std::string TextWithSyntax(const Field& field, const std::string& marker, int variant, int style) {
  const std::string& format = field.schema->format;
  const auto is = [&](std::string_view words) {
    return EndsWithWord(field.name, words) || IsAmong(format, words);
  };
  const std::uint64_t hash = HashText(marker);
  // The domains that are reserved for examples reach nobody.
  const std::string host = style == 0 ? "example.invalid" : "example.com";
  if (format == "byte" || HasWord(field.name + " " + field.description, "base64"))
    return Base64Encoded(marker);
  if (is("email")) return marker + "@" + host;
  if (is("url uri website homepage link")) return "https://example.invalid/" + marker;
  if (is("hostname domain")) return marker + ".invalid";
  if (is("password")) return marker + "-Aa1!";
  if (is("uuid"))
    return Lowercase(Hex(hash >> 32, 8) + "-0000-4000-8000-" + Hex(hash & 0xffffffffffffU, 12));
  if (is("color colour")) return (style == 0 ? "#" : "") + Hex(hash & 0xffffffU, 6);
  if (is("phone mobile telephone"))
    return "+1202555" + std::to_string(10100 + hash % 100).substr(1);
  if (is("currency") || SaysAny(field.name, "currency code"))
    return Pick(std::array{"USD", "EUR"}, style);
  if (is("country") || SaysAny(field.name, "country code"))
    return Pick(std::array{"US", "DE", "FR"}, variant);
  if (is("language locale lang")) return Pick(std::array{"en", "de", "fr"}, variant);
  if (is("timezone tz") || SaysAny(field.name, "time zone"))
    return Pick(std::array{"UTC", "Europe/Berlin", "Asia/Tokyo"}, variant);
  if (IsAmong(format, "int64 uint64")) return NumberFor(field, variant, style).Text();
  if (is("decimal price amount rate cost fee"))
    return NumberFor(field, variant, style).Text() + ".00";
  return "";
}

}  // namespace

bool HasSyntax(const Field& field) {
  return !TextWithSyntax(field, "", 0, 0).empty() ||
         HasWord(field.name + " " + field.description, "base64");
}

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
  const bool is_supply =
      HasWord(field.name, "capacity stock limit max maximum balance available inventory quota") ||
      (Singular(field.name) != field.name &&
       HasWord(field.description, "capacity available total"));
  const bool is_demand =
      !is_supply &&
      HasWord(field.name,
              "quantity qty count min minimum seat guest night day hour attendee passenger ticket");
  double number = Pick(std::array<double, 8>{9, 10, 120, 10, 25, 3, 1000, 47}, variant);
  if (number > 10) number += jitter;
  if (is_demand) number = Pick(std::array<double, 6>{1, 2, 4, 2, 3, 5}, variant);
  if (variant < 0) number = is_supply ? 1000 : is_demand ? 2 : 20;
  if (HasWord(field.name, "percent percentage pct") && !schema.maximum)
    number = std::fmod(number, 50) + 1;
  if (HasWord(field.name, "year")) number = 2000 + std::fmod(number, 24);
  if (style > 0) number = style == 1 ? std::max(least, 1.0) : 100;
  if (step > 1) number *= step;
  if (number < least) number += std::ceil(least / step) * step;
  if (number > most) {
    const double span = std::floor((most - std::max(least, 0.0)) / step) + 1;
    number = variant < 0 || span < 2 ? most : std::max(least, 0.0) + std::fmod(number, span) * step;
  }
  return NumberAsJson(number);
}

bool IsEndTime(const Field& field) {
  return HasWord(field.name,
                 "end until to out due expire expiry expiration deadline finish return close "
                 "departure dropoff off checkout stop");
}

Json TimeFor(const Field& field, const std::string& marker, int style) {
  const bool is_date = field.schema->format == "date" ||
                       (field.schema->format.empty() && EndsWithWord(field.name, "date") &&
                        !HasWord(field.description, "time 3339"));
  const bool is_past = style == 2 || HasWord(field.name, "birth born birthday dob");
  const std::uint64_t hash = HashText(marker);
  const auto days = static_cast<std::int64_t>(style == 0 ? 14 + hash % 110 * 3 : 1 + hash % 20);
  const std::int64_t today = std::time(nullptr) / kDay * kDay;
  const std::int64_t start = today + (is_past ? -days - 3 : days) * kDay +
                             static_cast<std::int64_t>(9 + (hash >> 32) % 3 * 2) * kHour;
  if (field.IsEpoch()) return (start + (IsEndTime(field) ? 2 * kDay : 0)) * TicksOf(field);
  if (is_date) return DateText(start + (IsEndTime(field) ? 2 * kDay : 0));
  return TimeText(start + (IsEndTime(field) ? 2 * kHour : 0));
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

}  // namespace gtest_mr::internal::explore
