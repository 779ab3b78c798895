// Where a successful reply is not as its document describes it. Members that the document does not
// name are no contradiction.
#pragma once

#include "explore/domain/record.h"

namespace gtest_mr::internal::explore {

// What is wrong, by the place in the body: "/items/*/price" for the items of an array, and likewise
// for the members of a map. It quotes no secret.
using Contradictions = std::map<std::string, std::string>;

Contradictions ContradictionsOf(const Schema& schema, const Json& body);
Contradictions ContradictionsIn(const Record& success);

}  // namespace gtest_mr::internal::explore
