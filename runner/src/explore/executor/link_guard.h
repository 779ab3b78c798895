// Decides whether a link that a reply gave may be followed.
#pragma once

#include "explore/executor/executor.h"

namespace gtest_mr::internal::explore {

// Points the call's request at the call's link. Throws Undecided unless that leads to a plain read
// which is in scope.
void AimAtLink(const Executor& executor, const Domain& domain, const Settings& settings,
               const Call& call, Request& request);

}  // namespace gtest_mr::internal::explore
