// Reads instances that exist.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// By its own read or else in its list. The view is empty if it is not there.
View Read(Trial& trial, const InstancePtr& instance,
          const std::optional<std::string>& identity = std::nullopt);
// As its owner, and keeps what it saw. Throws Undecided if it is not there.
View Reread(Trial& trial, const InstancePtr& instance);

}  // namespace gtest_mr::internal::explore
