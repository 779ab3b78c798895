// Finds the instance, or the list of instances, in the schema of a body or a reply.
#pragma once

#include "explore/domain/operation.h"

namespace gtest_mr::internal::explore {

// With no more conclusions than the passes need; a FieldReader adds the rest.

Field FieldFrom(const std::string& name, const Schema* schema, bool required = false,
                const std::string& description = "");
std::vector<Field> FieldsOf(const Schema& object);

// Without the fields that are read-only.
Shape BodyShape(const Operation& operation, std::string_view noun);
Shape QueryShape(const Operation& operation);
Shape EntityShape(const Schema* schema, std::string_view noun);
// The same, where the fields of `like` may show an envelope that its names do not.
Shape EntityShapeLike(const Schema* schema, std::string_view noun, const Shape& like);
const Schema* ReplySchema(const Operation& operation);
// The member of the reply that holds the instance; empty if the reply is the instance.
std::string ReplyEnvelope(const Operation& operation, std::string_view noun);

// Where the reply has its items, if it is a list.
std::optional<std::string> ItemsPointer(const Operation& operation, std::string_view noun);

bool IsSameSchema(const Shape& a, const Shape& b);
// Two entities with the same schema have one of these in common.
Words SchemaKeys(const Schema& object);

// An update often lacks the values that the create, or the reply, names for the same field.
void ShareValues(Shape& shape, const Shape& other);

}  // namespace gtest_mr::internal::explore
