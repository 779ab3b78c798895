// What the document says of the time that a write takes to show.
#pragma once

#include <optional>

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

// The seconds that the operation's replies may lag: 0 if it says that they do, but not how long.
std::optional<double> DocumentedLag(const Domain& domain, const Operation& operation);

// Whether it says that every write shows at once.
bool PromisesNoLag(const Domain& domain, const Operation& operation);

}  // namespace gtest_mr::internal::explore
