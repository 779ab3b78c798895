// Sends a create, and takes for the run's own what Ownership finds to be new.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// The trial keeps all that it made. Throws Undecided if the instance cannot be found, or may not be
// new.
Attempt Create(Trial& trial, Instance instance, const Call& call, const std::string& marker);

}  // namespace gtest_mr::internal::explore
