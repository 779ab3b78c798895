// Some documents name a verb or a format in their paths: `POST /notes.get`, `GET /notes/{id}.json`.
// Their operations get the path and the method of plain REST here, so no later pass need know.
#pragma once

#include "explore/domain/operation.h"

namespace gtest_mr::internal::explore {

// Each operation that it changes keeps its own form, as `written`.
void Restyle(Description& description);

}  // namespace gtest_mr::internal::explore
