// Which fields name other instances, and which name users.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

// What a field or parameter names, as seen from `user`, which may be null.
Reference ReferenceOf(const Domain& domain, const Resource* user, const Field& field);
// The keys alone, and each with the kind of the resource's parent, or else with "top".
Words PlacedKeys(const Resource& resource, Words keys);
bool IsUserNoun(const Domain& domain, std::string_view noun);
// Whether a path parameter stands for a user: "/users/{id}", "/repos/{owner}".
bool IsUserParameter(const Domain& domain, std::string_view path, std::string_view parameter);

}  // namespace gtest_mr::internal::explore
