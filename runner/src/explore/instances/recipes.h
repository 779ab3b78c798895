// The run's recipes: each is learnt once, or recalled from an earlier run.
#pragma once

#include <memory>

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Learns it at the first call. Throws Undecided if no body was accepted.
std::shared_ptr<const Recipe> RecipeFor(Trial& trial, const Resource& resource);

// Learns nothing: an empty recipe if there is none yet.
std::shared_ptr<const Recipe> KnownRecipe(Trial& trial, const Resource* resource);

// False if the recipe is of this run. Otherwise the next RecipeFor learns it anew.
bool ForgetRecalledRecipe(Trial& trial, const Resource& resource);

void CountAcceptance(Trial& trial, bool is_accepted);

}  // namespace gtest_mr::internal::explore
