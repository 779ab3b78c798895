#include "service/body_values.h"

#include "gtest_mr/json/pointer.h"

namespace gtest_mr::internal {
namespace {

const Schema::Property* PropertyInAny(const Schema* schema, const std::string& name) {
  if (schema == nullptr) return nullptr;
  const Schema::Property* property = schema->FindProperty(name);
  for (const Schema::Alternative& alternative : schema->alternatives) {
    if (property == nullptr) property = PropertyInAny(alternative.schema, name);
  }
  return property;
}

const Schema* ItemsInAny(const Schema* schema) {
  if (schema == nullptr) return nullptr;
  const Schema* items = schema->items;
  for (const Schema::Alternative& alternative : schema->alternatives) {
    if (items == nullptr) items = ItemsInAny(alternative.schema);
  }
  return items;
}

// `member` describes the innermost member around `value`, which is at `pointer`.
void Collect(const Json& value, const Schema* schema, const std::string& pointer, BodyValue member,
             std::vector<BodyValue>& values) {
  if (value.IsArray()) {
    member.is_in_list = true;
    for (std::size_t at = 0; at < value.size(); ++at)
      Collect(value[at], ItemsInAny(schema), pointer + "/" + std::to_string(at), member, values);
  } else if (value.IsObject()) {
    for (const auto& [name, inner] : value.Members()) {
      const Schema::Property* const property = PropertyInAny(schema, name);
      const BodyValue place{
          .pointer = pointer + PointerStep(name),
          .name = name == "id" && !member.name.empty() ? member.name + " id" : name,
          .schema = property == nullptr ? nullptr : property->schema,
          .is_required = property != nullptr && property->required};
      Collect(inner, place.schema, place.pointer, place, values);
    }
  } else {
    member.value = &value;
    member.item_pointer = pointer;
    values.push_back(std::move(member));
  }
}

}  // namespace

std::vector<BodyValue> ValuesInBody(const Json& body, const Schema* schema) {
  std::vector<BodyValue> values;
  Collect(body, schema, "", {}, values);
  return values;
}

}  // namespace gtest_mr::internal
