// Runs relations as the state folder has them: no model, no refinement, and nothing stored.
#pragma once

#include "explore/loop/loop.h"
#include "explore/state/stored_state.h"

namespace gtest_mr::internal::explore {

// Those that are established or known faults, in the order of their patterns.
std::vector<const Entry*> GateEntries(const StoredState& stored);

// Whether it was established without proof that it can fail, and has turned out not to.
inline bool IsSkipped(const Result& result) {
  return result.judgement.is_insensitive && result.judgement.verdict == Verdict::kWithdrawn;
}

// One that cannot be decided is a problem, unless it is skipped.
Exploration Enforce(const Domain& domain, const Settings& settings, Protocol& protocol,
                    const StoredState& stored, RunPlan plan, const std::atomic<bool>& interrupted);

}  // namespace gtest_mr::internal::explore
