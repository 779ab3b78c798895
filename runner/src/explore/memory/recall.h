// What a run takes from the memory.
#pragma once

#include <string>
#include <vector>

#include "explore/loop/exploration.h"
#include "explore/memory/memory.h"

namespace gtest_mr::internal::explore {

// The proposals in the form that earlier runs gave them, without those that were rejected. Unless
// `is_afresh`, most of those that passed or were withdrawn need not run again. One whose operations
// have changed in the document starts anew, unless a person decided it.
Errand Recalling(const Memory& memory, const Domain& domain, std::uint64_t seed,
                 std::vector<Hypothesis> proposals, bool is_afresh);

// The entry as the gate runs it.
Hypothesis Enforced(const Entry& entry);

// Marks the failures that a person has called known faults.
void MarkKnownFaults(const Memory& memory, Exploration& exploration);

}  // namespace gtest_mr::internal::explore
