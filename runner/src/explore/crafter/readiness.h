// Brings a thing into the state that others need of it: an event that is on sale, say.
#pragma once

#include <vector>

#include "explore/crafter/trial.h"

namespace gtest_mr::internal::explore {

// The likeliest first. Each is an array of steps: the name of an action, or fields to update.
std::vector<Json> PreparationsOf(const Domain& domain, const Resource& resource);

// Takes the steps that the recipe has for its kind, as far as the service lets it.
void Prepare(Trial& trial, const ThingPtr& thing, const Recipe& recipe);

// Deletes it, or else cancels it, so that it holds no place that another thing might ask for.
void Release(Trial& trial, const ThingPtr& thing);

// Whether its parent might not leave its first state without one: an order's line, say.
bool IsNeededFirst(const Domain& domain, const Resource& child);
// Adds one of each such kind.
void Furnish(Trial& trial, const ThingPtr& thing);

}  // namespace gtest_mr::internal::explore
