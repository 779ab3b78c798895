#include "explore/llm/forms.h"

#include "gtest_mr/http/secret_names.h"

namespace gtest_mr::internal::explore {

Json ObjectSchema(const Json& properties) {
  Json required = Json::Array();
  for (const auto& property : properties.Members()) required.Append(property.key);
  return {{"type", "object"},
          {"properties", properties},
          {"required", required},
          {"additionalProperties", false}};
}

Json ArraySchema(const Json& items, int most) {
  return {{"type", "array"}, {"items", items}, {"maxItems", most}};
}

Json TextSchema(const Words& choices) {
  return choices.empty() ? Json{{"type", "string"}} : Json{{"type", "string"}, {"enum", choices}};
}

std::string AsData(const std::string& label, const std::string& text) {
  return "DATA " + label + ": " + Json(MaskedByNameAndValue(text)).Dump() + "\n";
}

Json ValueWritten(const Json& text) { return Json::TryParse(text.Text()).value_or(text); }

bool HasAddress(const Json& value) { return value.Dump().find("://") != std::string::npos; }

}  // namespace gtest_mr::internal::explore
