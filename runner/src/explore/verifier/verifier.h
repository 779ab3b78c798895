// The verifier: runs a relation, and reports a violation only if it repeats on fresh data.
#pragma once

#include <vector>

#include "explore/crafter/trial.h"

namespace gtest_mr::internal::explore {

Result Verify(Workshop& workshop, const Hypothesis& hypothesis);

}  // namespace gtest_mr::internal::explore
