// Fills in what a remedy is about, so that its line of config can be pasted.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

void AimRemedy(const Trial& trial, Remedy& remedy);

}  // namespace gtest_mr::internal::explore
