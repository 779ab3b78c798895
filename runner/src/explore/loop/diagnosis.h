#pragma once

#include "explore/loop/exploration.h"

namespace gtest_mr::internal::explore {

// Sets the problem of a run that checked nothing or was cut short, and warns of credentials that
// never worked.
void Diagnose(const Domain& domain, const Settings& settings, bool was_cut_short,
              Exploration& exploration);

}  // namespace gtest_mr::internal::explore
