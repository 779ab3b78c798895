// Brings an instance into the state that others need of it: an event that is on sale, say.
#pragma once

#include <vector>

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// The likeliest first. Each is an array of steps: the name of an action, or fields to update.
std::vector<Json> PreparationsOf(const Domain& domain, const Resource& resource);

// Takes the steps that the recipe has for its kind, as far as the service lets it.
void Prepare(Trial& trial, const InstancePtr& instance, const Recipe& recipe);

// Deletes it, or else cancels it, so that it holds no place that another instance might ask for.
void Release(Trial& trial, const InstancePtr& instance);

// Whether its parent might not leave its first state without one: an order's line, say.
bool IsNeededFirst(const Domain& domain, const Resource& child);
// Adds one of each such kind.
void Furnish(Trial& trial, const InstancePtr& instance);

}  // namespace gtest_mr::internal::explore
