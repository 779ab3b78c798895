// Runs relations in parallel, but never two that could disturb each other.
#pragma once

#include <cstddef>

#include "explore/domain/domain.h"
#include "explore/domain/hypothesis.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// Calls `run(index)` for each. The likeliest to find a fault come first, and the rest in their
// order. Rethrows the first exception, once all workers have stopped.
void RunInParallel(const Domain& domain, const Settings& settings,
                   const std::vector<Hypothesis>& hypotheses,
                   const std::function<void(std::size_t)>& run);

// Relations on one kind of instance stay in one shard, since they learn from each other.
bool IsInShard(const Domain& domain, const Settings& settings, const Hypothesis& hypothesis);

}  // namespace gtest_mr::internal::explore
