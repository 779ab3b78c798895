// The verifier: runs a relation, and reports a violation only if it repeats on fresh data.
#pragma once

#include <vector>

#include "explore/crafter/trial.h"

namespace gtest_mr::internal::explore {

inline constexpr int kRepeats = 3;

Result Verify(Workshop& workshop, const Hypothesis& hypothesis);

// The same for failures with one cause, in every run.
std::string FindingId(const Result& failure);

}  // namespace gtest_mr::internal::explore
