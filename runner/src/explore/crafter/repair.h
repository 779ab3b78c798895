// Learns which bodies a create accepts: a minimal one, repaired until it is taken, and then the
// optional fields.
#pragma once

#include "explore/crafter/experiments.h"

namespace gtest_mr::internal::explore {

// Its `failure` is set if no body was accepted.
Recipe LearnRecipe(Supplies& supplies, Experiments& experiments, const Resource& resource);

}  // namespace gtest_mr::internal::explore
