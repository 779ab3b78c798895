// The control for a service that lags: reads again what a verdict rests on, for a long while.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Whether a reply changed with no write to change it, and then came to rest. If so, the run has
// learnt the lag, and the relation is to run again. Call it before the trial's cleanup. It adds the
// reads that were not known to lag to `suspects`.
bool ChangesLate(Trial& trial, const Judgement& judgement, std::vector<const Operation*>& suspects);

}  // namespace gtest_mr::internal::explore
