// Which fields of a body the server sets, whatever is sent.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

// Adds what the replies' schema, the operation's prose and the names say to the body's fields.
void MarkServerFields(Shape& body, const Shape& entity, const Operation& write, bool is_update);

// The fields that the operation can write to an instance of the resource.
Shape UpdateShape(const Operation& update, const Resource& resource);

// Passes that knowledge down to a member of an object.
Field MarkedMemberOf(const Field& object, const std::string& name);

}  // namespace gtest_mr::internal::explore
