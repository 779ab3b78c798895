// Finds the instance, or the list of instances, in the schema of a body or a reply.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

// Of alternatives, the first. Null gives a schema that allows anything.
const Schema& Concrete(const Schema* schema);

// The schema of an array's items, or else the schema itself.
const Schema& ScalarOf(const Schema& schema);

Field FieldFrom(const std::string& name, const Schema* schema, bool required = false,
                const std::string& description = "");
std::vector<Field> FieldsOf(const Schema& object);

// Without the fields that are read-only.
Shape BodyShape(const Operation& operation, std::string_view noun);
Shape QueryShape(const Operation& operation);
Shape EntityShape(const Schema* schema, std::string_view noun);
const Schema* ReplySchema(const Operation& operation);
// The member of the reply that holds the instance; empty if the reply is the instance.
std::string ReplyEnvelope(const Operation& operation, std::string_view noun);

// Where the reply has its items, if it is a list.
std::optional<std::string> ItemsPointer(const Operation& operation, std::string_view noun);
const Schema* SchemaAt(const Schema* root, std::string_view pointer);

bool IsItemsName(std::string_view name, std::string_view noun);
bool IsSameSchema(const Shape& a, const Shape& b);

// The `type` of an object such as {"type": "tags", "id": "7"}.
Json LinkedType(const Schema& linkage, const std::string& otherwise);

// Whether its body is a list of steps, as in RFC 6902.
bool TakesJsonPatch(const Operation& operation);

// The fields that the operation can write to an instance of the resource.
Shape UpdateShape(const Operation& update, const Resource& resource);

}  // namespace gtest_mr::internal::explore
