#pragma once

#include "gtest_mr/openapi/operation.h"

namespace gtest_mr::internal::explore {

// Changes when anything changes that the document says of the operation, and only then. State
// folders keep it, so the way it is computed never changes.
std::string FingerprintOf(const openapi::Operation& operation);

}  // namespace gtest_mr::internal::explore
