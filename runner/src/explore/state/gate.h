// Runs relations as the state folder has them: no model, no refinement, and nothing stored.
#pragma once

#include "explore/loop/loop.h"
#include "explore/state/stored_state.h"

namespace gtest_mr::internal::explore {

// Those that are established or known faults, in the order of their patterns.
std::vector<const Entry*> GateEntries(const StoredState& stored);

// One that cannot be decided is a problem.
Exploration Enforce(const Domain& domain, const Settings& settings, Protocol& protocol,
                    const StoredState& stored, RunPlan plan, const std::atomic<bool>& interrupted);

}  // namespace gtest_mr::internal::explore
