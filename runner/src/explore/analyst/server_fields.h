// Which fields of a body the server sets, whatever is sent.
#pragma once

#include "explore/domain/operation.h"

namespace gtest_mr::internal::explore {

// From the field's own schema and description, for any write.
void ReadWhetherServers(Field& field);

// Adds what the replies' schema, the operation's prose and the names say to the body's fields.
void MarkServerFields(Shape& body, const Shape& entity, const Operation& write, bool is_update);

// Passes that knowledge down to a member of an object.
Field MarkedMemberOf(const Field& object, const std::string& name);

}  // namespace gtest_mr::internal::explore
