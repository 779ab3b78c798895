// The config file: any flag's name as a key, and what no flag can say. See docs/explore_config.md.
#pragma once

#include <string>
#include <vector>

#include "explore/model/domain.h"
#include "explore/model/hypothesis.h"
#include "explore/model/settings.h"

namespace gtest_mr::internal::explore {

// Throws Error with the file, the line, the cause and the remedy.
void ApplyConfig(const std::string& path, Settings& settings);

// Fetches a document on the service's own host with the owner's credentials.
openapi::Document LoadDocument(const Settings& settings);

// The user's own relations. Throws Error for one of the config that does not fit the document; one
// from a folder that is about another service only adds a warning.
std::vector<Hypothesis> UserRelations(const Domain& domain, const Settings& settings,
                                      std::vector<std::string>& warnings);

}  // namespace gtest_mr::internal::explore
