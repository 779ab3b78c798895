// Who the run's identities are to the service.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// The identity's id or, if `key` is "login", its name. From the service's own account of the
// caller, or else from the owner of an instance that the identity makes.
Json UserKey(Trial& trial, const std::string& identity, const std::string& key);

// Throws Undecided unless the service accepts the identity's credentials now. A refusal proves
// nothing about permissions if any stranger would get it.
void RequireAccepted(Trial& trial, const std::string& identity);

}  // namespace gtest_mr::internal::explore
