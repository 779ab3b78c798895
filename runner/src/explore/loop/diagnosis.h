#pragma once

#include "explore/loop/exploration.h"

namespace gtest_mr::internal::explore {

// Sets the problem of a run that checked nothing or was cut short, or in which
// an identity never worked.
void Diagnose(const Domain& domain, const Settings& settings, bool was_cut_short,
              Exploration& exploration);

}  // namespace gtest_mr::internal::explore
