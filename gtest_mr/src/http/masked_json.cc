#include "gtest_mr/http/masked_json.h"

#include <algorithm>
#include <functional>
#include <string>

#include "gtest_mr/support/secrets.h"

namespace gtest_mr::internal {
namespace {

// Of an array or an object. The key of an item is empty.
Json WithEachPart(const Json& json,
                  const std::function<Json(const std::string& key, const Json& part)>& change) {
  Json changed = json.IsArray() ? Json::Array() : json;
  if (json.IsArray()) {
    for (const Json& item : json) changed.Append(change("", item));
  } else if (json.IsObject()) {
    for (const auto& [key, value] : json.Members()) changed[key] = change(key, value);
  }
  return changed;
}

}  // namespace

Json MaskedJson(const Json& json, std::string_view name) {
  if (json.IsString() || json.IsNumber()) {
    if (const auto variable = VariableUnder(name, json.Text())) return Placeholder(*variable);
    return json.IsString() ? Json(Masked(json.AsString())) : json;
  }
  if (!json.IsObject()) {
    return WithEachPart(
        json, [&](const std::string& /*key*/, const Json& item) { return MaskedJson(item, name); });
  }
  Json masked = Json::Object();
  // A map may have secrets for keys. A short key is a field's name.
  for (const auto& [key, value] : json.Members())
    masked[key.size() < kShortestEmbeddedSecret ? key : Masked(key)] = MaskedJson(value, key);
  return masked;
}

Json MaskedRecord(const Json& json, std::initializer_list<std::string_view> kept,
                  std::initializer_list<std::string_view> data) {
  if (json.IsString()) return Masked(json.AsString());
  return WithEachPart(json, [&](const std::string& key, const Json& part) {
    if (std::ranges::count(kept, key) > 0) return part;
    return std::ranges::count(data, key) > 0 ? MaskedJson(part) : MaskedRecord(part, kept, data);
  });
}

Json UnmaskedJson(const Json& json) {
  if (json.IsString()) return Unmasked(json.AsString());
  return WithEachPart(
      json, [](const std::string& /*key*/, const Json& part) { return UnmaskedJson(part); });
}

}  // namespace gtest_mr::internal
