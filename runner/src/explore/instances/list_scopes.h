// Gives a list a holder, and enough varied items for a check on it to be able to fail.
#pragma once

#include "explore/crafter/calls.h"
#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// With a holder, and with no items made for it.
ListScope BareScope(Trial& trial, const List& list);
// With varied items of the run's own, if it can make them.
ListScope StockedScope(Trial& trial, const List& list);

}  // namespace gtest_mr::internal::explore
