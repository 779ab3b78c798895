// Gives a list a holder, and enough varied items for a check on it to be able to fail.
#pragma once

#include "explore/crafter/calls.h"
#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// With a holder, and with no items made for it.
ListScope BareScope(Trial& trial, const List& list);
// With varied items of the run's own, if it can make them.
ListScope StockedScope(Trial& trial, const List& list);

// The writes that made the shared instances which the trial saw in its list, and what those refer
// to. A fresh trial makes its own, but the list has these too.
std::vector<Reply> SharedWritesSeen(const Trial& trial);

}  // namespace gtest_mr::internal::explore
