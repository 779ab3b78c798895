// Runs relations in parallel. Two that could disturb each other overlap only as overlap.h allows.
#pragma once

#include <cstddef>

#include "explore/domain/domain.h"
#include "explore/domain/hypothesis.h"
#include "explore/domain/settings.h"
#include "explore/loop/overlap.h"

namespace gtest_mr::internal::explore {

// Runs the hypothesis at that index. If it overlaps others that could disturb it, it may ask to be
// called again.
using RunOne = std::function<Sequel(std::size_t index, bool is_overlapping)>;

// The likeliest to find a fault come first, and the rest in their order. Rethrows the first
// exception, once all workers have stopped.
void RunInParallel(RunContext& context, const std::vector<Hypothesis>& hypotheses,
                   const RunOne& run);

// Relations on one kind of instance stay in one shard, since they learn from each other.
bool IsInShard(const Domain& domain, const Settings& settings, const Hypothesis& hypothesis);

}  // namespace gtest_mr::internal::explore
