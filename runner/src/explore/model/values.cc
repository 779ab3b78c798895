#include "explore/model/values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ctime>

#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/json/pointer.h"
#include "gtest_mr/support/number_from.h"
#include "gtest_mr/support/text.h"
#include "rest/entities.h"
#include "service/words.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostBriefBytes = 160;

std::optional<int> DigitsAt(std::string_view text, std::size_t at, std::size_t count) {
  return at + count > text.size() ? std::nullopt : NumberFrom<int>(text.substr(at, count));
}

std::string Formatted(std::int64_t seconds, const char* format) {
  const std::time_t time = seconds;
  std::tm utc{};
  gmtime_r(&time, &utc);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &utc)};
}

std::string FirstKeyField(const Json& entity, std::initializer_list<const char*> names) {
  for (const char* const name : names) {
    const Json* const value = FieldOf(entity, name);
    if (value != nullptr && CanBeKey(*value)) return name;
  }
  return "";
}

}  // namespace

const Json* FieldOf(const Json& entity, std::string_view field) {
  const auto find = [&](const Json& object) {
    return field.starts_with('/') ? object.FindAt(field) : object.Find(field);
  };
  const Json* found = find(entity);
  const Json* const attributes = entity.Find("attributes");
  if (found != nullptr || attributes == nullptr) return found;
  found = find(*attributes);
  return found != nullptr ? found
                          : entity.FindAt("/relationships" + PointerStep(field) + "/data/id");
}

Json ValueOf(const Json& entity, std::string_view field) {
  const Json* const value = FieldOf(entity, field);
  return value == nullptr ? Json() : *value;
}

Json Flattened(const Json& entity) {
  if (!entity.IsObject()) return Json::Object();
  const Json* const attributes = entity.Find("attributes");
  if (attributes == nullptr || !attributes->IsObject() || !entity.Has("type")) return entity;
  Json fields = Merged(entity.Without("attributes").Without("relationships"), *attributes);
  const Json relationships = Merged({}, ValueOf(entity, "relationships"));
  for (const auto& [name, relationship] : relationships.Members()) {
    const Json* const id = relationship.FindAt("/data/id");
    fields[name] = id != nullptr ? *id : ValueOf(relationship, "data");
  }
  return fields;
}

Json Merged(Json base, const Json& changes) {
  if (!base.IsObject()) base = Json::Object();
  if (!changes.IsObject()) return base;
  for (const auto& [name, value] : changes.Members()) base[name] = value;
  return base;
}

bool IsBlank(const Json& value) {
  if (value.IsArray() || value.IsObject()) return value.empty();
  return value.IsNull() || value == Json("") || value == Json(0) || value == Json(false);
}

bool Holds(const Json& array, const Json& item) {
  return array.IsArray() && std::ranges::find(array, item) != array.end();
}

std::optional<double> NumberOf(const Json& value) {
  if (value.IsNumber()) return value.AsDouble();
  if (value.IsObject() && value.size() <= 3) {
    if (value.Has("units") || value.Has("nanos"))
      return NumberOf(ValueOf(value, "units")).value_or(0) +
             NumberOf(ValueOf(value, "nanos")).value_or(0) / 1e9;
    for (const auto& [name, member] : value.Members()) {
      if (HasWord(name, "amount value cent minor")) return NumberOf(member);
    }
  }
  if (!value.IsString() || value.AsString().size() > 24) return std::nullopt;
  const std::optional<double> number =
      NumberFrom<double>(value.AsString(), std::chars_format::fixed);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

Json NumberAsJson(double number) {
  constexpr double kExact = 9e15;
  if (number != std::floor(number) || std::abs(number) > kExact) return number;
  return static_cast<std::int64_t>(number);
}

std::optional<double> InstantOf(const Json& value) {
  if (!value.IsString()) return std::nullopt;
  std::string_view text = value.AsString();
  const auto year = DigitsAt(text, 0, 4);
  const auto month = DigitsAt(text, 5, 2);
  const auto day = DigitsAt(text, 8, 2);
  if (!year || !month || !day || text[4] != '-' || text[7] != '-') return std::nullopt;
  std::tm utc{};
  utc.tm_year = *year - 1900;
  utc.tm_mon = *month - 1;
  utc.tm_mday = *day;
  const auto midnight = static_cast<double>(timegm(&utc));
  if (text.size() == 10) return midnight;

  const auto hour = DigitsAt(text, 11, 2);
  const auto minute = DigitsAt(text, 14, 2);
  if (!hour || !minute) return std::nullopt;
  double seconds = 0;
  text.remove_prefix(16);
  if (text.starts_with(':')) {
    const auto read = std::from_chars(text.data() + 1, text.data() + text.size(), seconds,
                                      std::chars_format::fixed);
    text.remove_prefix(static_cast<std::size_t>(read.ptr - text.data()));
  }
  if (text.size() >= 5 && (text[0] == '+' || text[0] == '-')) {
    const int zone = DigitsAt(text, 1, 2).value_or(0) * 3600 +
                     DigitsAt(text, text.size() - 2, 2).value_or(0) * 60;
    seconds += text[0] == '+' ? -zone : zone;
  }
  return midnight + *hour * 3600 + *minute * 60 + seconds;
}

std::string TimeText(std::int64_t seconds) { return Formatted(seconds, "%Y-%m-%dT%H:%M:%SZ"); }
std::string DateText(std::int64_t seconds) { return Formatted(seconds, "%Y-%m-%d"); }

std::optional<double> MagnitudeOf(const Json& value) {
  const std::optional<double> instant = InstantOf(value);
  return instant ? instant : NumberOf(value);
}

std::string IdFieldOf(const Json& entity, std::string_view noun) {
  if (!entity.IsObject()) return "";
  if (std::string id = FirstKeyField(entity, {"id", "_id", "uuid"}); !id.empty()) return id;
  for (const auto& [name, value] : entity.Members()) {
    if (CanBeKey(value) && IsOwnIdName(name, noun)) return name;
  }
  return FirstKeyField(
      entity, {"uid", "guid", "gid", "pk", "number", "sha", "fingerprint", "key", "slug", "code"});
}

std::string NameFieldOf(const Json& entity) {
  return FirstKeyField(entity, {"name", "title", "login", "username", "slug", "code", "path"});
}

std::string KeyOf(const Json& item, std::string_view noun) {
  std::string key;
  for (const std::string& field : {IdFieldOf(item, noun), NameFieldOf(item)}) {
    if (!field.empty()) key += (key.empty() ? "" : " ") + FieldOf(item, field)->Text();
  }
  return key.empty() ? item.Text() : key;
}

bool IsSameThing(const Json& a, const Json& b, std::string_view noun) {
  if (CanBeKey(a) != CanBeKey(b)) {
    const Json& key = CanBeKey(a) ? a : b;
    const Json& whole = CanBeKey(a) ? b : a;
    return ValueOf(whole, IdFieldOf(whole, noun)) == key ||
           ValueOf(whole, NameFieldOf(whole)) == key;
  }
  int agreeing = 0;
  for (const std::string& field : {IdFieldOf(a, noun), NameFieldOf(a)}) {
    const Json* const other = field.empty() ? nullptr : FieldOf(b, field);
    if (other == nullptr) continue;
    if (*other != *FieldOf(a, field)) return false;
    ++agreeing;
  }
  return agreeing > 0 || a == b;
}

bool HasText(std::string_view text, std::string_view part) {
  const auto same = [](char a, char b) { return a == b || ((a ^ b) == ' ' && IsLetter(a)); };
  return !std::ranges::search(text, part, same).empty();
}

std::string Brief(const Json& value) { return BriefText(value.Dump()); }

std::string BriefText(std::string_view text) {
  // Masked first, or a cut would leave half a secret that no mask knows.
  std::string brief = Legible(Shortened(MaskedByNameAndValue(Trim(text)), kMostBriefBytes));
  std::ranges::replace(brief, '\n', ' ');
  return brief;
}

}  // namespace gtest_mr::internal::explore
