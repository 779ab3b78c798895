// Writes that the service takes only with an If-Match header.
#pragma once

#include <string>
#include <vector>

#include "gtest_mr/http/response.h"

namespace gtest_mr::internal {

// Whether the reply may be a refusal for a missing or stale If-Match.
bool WantsIfMatch(const Response& refusal);

// A proxy that compresses makes a tag weak, and If-Match compares strongly.
std::string StrongTag(const std::string& tag);

// The values to try, the likeliest first, given a new read of the record.
std::vector<std::string> IfMatchValues(const Response& read);

}  // namespace gtest_mr::internal
