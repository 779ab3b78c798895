// The `steps` relations of the config file, and of the folders that it or a flag names.
#pragma once

#include "explore/domain/domain.h"
#include "explore/domain/hypothesis.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// The user's own relations. Throws Error for one of the config that does not fit the document; one
// from a folder that is about another service only adds a warning.
std::vector<Hypothesis> UserRelations(const Domain& domain, const Settings& settings,
                                      std::vector<std::string>& warnings);

}  // namespace gtest_mr::internal::explore
