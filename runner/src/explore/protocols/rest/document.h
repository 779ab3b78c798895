// The OpenAPI document that the settings name.
#pragma once

#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// Fetches a document on the service's own host with the owner's credentials. It also makes the
// secrets of the settings known to Masked(), before any text goes out.
openapi::Document LoadDocument(const Settings& settings);

}  // namespace gtest_mr::internal::explore
