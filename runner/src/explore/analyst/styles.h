// Some documents name a verb or a format in their paths, as in `POST /notes.get` and
// `GET /notes/{id}.json`, or have one path for a whole tree. Their operations get the path and the
// method of plain REST here, so no later pass need know.
#pragma once

#include "explore/domain/operation.h"

namespace gtest_mr::internal::explore {

// Each operation that it changes keeps its own form, as `written`.
void Restyle(Description& description);

// Its parts.
void Recast(Operation& operation, std::string method, std::string path);
void LendBodies(Description& description);
void RecastProcedures(Description& description);
void RecastTrees(Description& description);

}  // namespace gtest_mr::internal::explore
