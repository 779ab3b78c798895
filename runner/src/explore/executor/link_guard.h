// Decides whether a link that a reply gave may be followed.
#pragma once

#include "explore/domain/domain.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// Throws Undecided unless the call's link leads to a plain read which is in scope. True if that
// read takes no body, whatever the call's own operation does.
bool CheckLink(const Domain& domain, const Settings& settings, const Call& call);

}  // namespace gtest_mr::internal::explore
