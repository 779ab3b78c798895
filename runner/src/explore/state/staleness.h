// Whether a stored relation is still about the same instance.
#pragma once

#include "explore/domain/domain.h"
#include "explore/state/stored_state.h"

namespace gtest_mr::internal::explore {

// The fingerprint of its operations; empty if the document no longer has one of them.
std::string DocumentOf(const Domain& domain, const Hypothesis& hypothesis);

// Whether the user has changed its steps.
bool IsRewritten(const Entry& entry, const Hypothesis& proposal);

}  // namespace gtest_mr::internal::explore
