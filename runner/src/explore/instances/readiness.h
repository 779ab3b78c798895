// Brings an instance into the state that others need of it: an event that is on sale, say.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Takes the steps that the recipe has for its kind, as far as the service lets it.
void Prepare(Trial& trial, const InstancePtr& instance, const Recipe& recipe);

// Deletes it, or else cancels it, so that it holds no place that another instance might ask for.
void Release(Trial& trial, const InstancePtr& instance);

// Adds one of each kind that it may need before it can leave its first state.
void Furnish(Trial& trial, const InstancePtr& instance);

}  // namespace gtest_mr::internal::explore
