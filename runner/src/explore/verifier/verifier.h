// The verifier: runs a relation, and reports a violation only if it repeats on fresh data.
#pragma once

#include <vector>

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

Result Verify(RunContext& context, const Hypothesis& hypothesis);

}  // namespace gtest_mr::internal::explore
