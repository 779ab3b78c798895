// A new instance in each state that can be reached.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

using Route = std::vector<const Action*>;

// A new instance of the trial's resource, after those actions.
InstancePtr Drive(Trial& trial, const Route& route);

// By state. It searches breadth first, by the actions that the document allows.
std::map<Json, Route> RoutesOf(Trial& trial, const StateMachine& machine);

}  // namespace gtest_mr::internal::explore
