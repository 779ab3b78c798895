// Starts a trial, with all of this folder behind it.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

std::unique_ptr<Trial> StartTrial(RunContext& context, Hypothesis hypothesis, bool is_fresh);

}  // namespace gtest_mr::internal::explore
