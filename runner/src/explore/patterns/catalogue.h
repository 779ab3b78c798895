// All the patterns there are.
#pragma once

#include "explore/verifier/verifier.h"

namespace gtest_mr::internal::explore {

// In the order in which they run: what the first ones learn, the later ones use.
const std::vector<const Pattern*>& Patterns();
// Higher for a pattern that finds faults more often for its cost; 0 for most.
std::ptrdiff_t UrgencyOf(std::string_view pattern);
// Null if there is none.
const Pattern* FindPattern(std::string_view name);

// All that the patterns propose, but for those that need an excluded operation.
std::vector<Hypothesis> Propose(const Domain& domain);

}  // namespace gtest_mr::internal::explore
