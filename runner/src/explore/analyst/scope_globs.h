// The globs of --include-path, --exclude-tag and the like.
#pragma once

#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// `aspect` is "path", "method", "tag" or "operation-id".
bool FitsAnyGlob(const openapi::Operation& operation, const std::string& aspect,
                 const Words& globs);

// Throws Error, with the nearest match, for each glob that fits no operation. Such an exclusion
// would protect nothing.
void RequireGlobsToFit(const openapi::Document& document, const Settings& settings);

}  // namespace gtest_mr::internal::explore
