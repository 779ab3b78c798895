// Brings an instance into a state: one that others need of it, such as an event that is on sale, or
// each one that can be reached.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Takes the steps that the recipe has for its kind, as far as the service lets it.
void Prepare(Trial& trial, const InstancePtr& instance, const Recipe& recipe);

// Deletes it, or else cancels it, so that it holds no place that another instance might ask for.
void Release(Trial& trial, const InstancePtr& instance);

// Adds one of each kind that it may need before it can leave its first state.
void Furnish(Trial& trial, const InstancePtr& instance);

using Route = std::vector<const Action*>;

// A new instance of the trial's resource, after those actions.
InstancePtr Drive(Trial& trial, const Route& route);

// By state. It searches breadth first, by the actions that the document allows.
std::map<Json, Route> RoutesOf(Trial& trial, const StateMachine& machine);

}  // namespace gtest_mr::internal::explore
