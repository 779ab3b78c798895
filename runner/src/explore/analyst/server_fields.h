// Which fields of a body the server sets, whatever is sent.
#pragma once

#include <string>

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

// From the field's own schema and description, for any write.
bool IsSaidToBeServers(const Field& field);

// Adds what the replies' schema, the operation's prose and the names say to the body's fields.
void MarkServerFields(Shape& body, const Shape& entity, const Operation& write, bool is_update);

// These pass that knowledge down, to a member of an object and to the items of an array.
Field MemberOf(const Field& object, const std::string& name);
Field ItemOf(const Field& array);

// The value without the members, at any depth, that may be the server's.
Json WithoutServerMembers(const Field& field, const Json& value);

// Whether a value that came back in place of the one that was sent can be the server's own.
bool MayBeServersValue(const Field& field, const Json& got);

}  // namespace gtest_mr::internal::explore
