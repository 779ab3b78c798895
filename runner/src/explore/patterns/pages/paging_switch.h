// Some lists are paged only under a switch, such as `get_all=false`.
#pragma once

#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {

// The switch with the value under which the list's page size counts. Empty if it counts anyway, or
// under no switch.
Json PagingSwitch(Trial& trial, const ListScope& scope);

}  // namespace gtest_mr::internal::explore
