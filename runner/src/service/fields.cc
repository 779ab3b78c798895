#include "service/fields.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "gtest_mr/json/pointer.h"
#include "gtest_mr/support/number_from.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {

const Json* FieldOf(const Json& record, std::string_view field) {
  const auto find = [&](const Json& object) {
    return field.starts_with('/') ? object.FindAt(field) : object.Find(field);
  };
  const Json* found = find(record);
  const Json* const attributes = record.Find("attributes");
  if (found != nullptr || attributes == nullptr) return found;
  found = find(*attributes);
  return found != nullptr ? found
                          : record.FindAt("/relationships" + PointerStep(field) + "/data/id");
}

Json ValueOf(const Json& record, std::string_view field) {
  const Json* const value = FieldOf(record, field);
  return value == nullptr ? Json() : *value;
}

Json Flattened(const Json& record) {
  if (!record.IsObject()) return Json::Object();
  const Json* const attributes = record.Find("attributes");
  if (attributes == nullptr || !attributes->IsObject() ||
      !IsResourceObject([&](const char* name) { return record.Has(name); }))
    return record;
  Json fields = Merged(record.Without("attributes").Without("relationships"), *attributes);
  const Json relationships = Merged({}, ValueOf(record, "relationships"));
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
      if (HasWord(name, term::kAmountMembers)) return NumberOf(member);
    }
  }
  // A longer row of digits is a key. A column of decimals may add any number of zeros.
  if (!value.IsString() || std::min(value.AsString().find('.'), value.AsString().size()) > 24)
    return std::nullopt;
  const std::optional<double> number =
      NumberFrom<double>(value.AsString(), std::chars_format::fixed);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace gtest_mr::internal
