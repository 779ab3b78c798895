// Tells a deleted instance from one that is still there.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

// Whether a read shows that the instance is no more: it is refused, or a state says so.
bool ShowsGone(const Domain& domain, const View& read, const Json& before);
// The field that marks a deleted instance, if it changed; or empty.
std::string TombstoneField(const Domain& domain, const Json& before, const Json& after);

}  // namespace gtest_mr::internal::explore
