// What a run takes from the stored state, as far as it still fits the document.
#pragma once

#include "explore/loop/loop.h"
#include "explore/state/stored_state.h"

namespace gtest_mr::internal::explore {

// All that is to run: the proposals and the stored relations, without those that were rejected. One
// in the gate keeps its stored form, and so does one that waits, unless `is_afresh`. One whose
// operations have changed in the document starts anew, unless a person decided it.
RunPlan Recalling(const StoredState& stored, const Domain& domain, std::uint64_t seed,
                  std::vector<Hypothesis> proposals, bool is_afresh);

// The entry as the gate runs it, with the secrets that are known by now in its bindings.
Hypothesis Enforced(const Entry& entry);

// Marks the failures that a person has called known faults.
void MarkKnownFaults(const StoredState& stored, Exploration& exploration);

// The fingerprint of its operations; empty if the document no longer has one of them.
std::string DocumentOf(const Domain& domain, const Hypothesis& hypothesis);

// Whether the user has changed its steps.
bool IsRewritten(const Entry& entry, const Hypothesis& proposal);

}  // namespace gtest_mr::internal::explore
