// Members that a service demands of a create, though the schema of its request lacks them.
#pragma once

#include "explore/crafter/experiments.h"

namespace gtest_mr::internal::explore {

// Adds one that the complaint names to the recipe. False if it names none that can be given a
// value.
bool AddUndocumented(Supplies& supplies, const Experiments& experiments, const Resource& resource,
                     const Complaint& complaint, Recipe& recipe);

}  // namespace gtest_mr::internal::explore
