// Tells a GET that changes something from one that only reads.
#pragma once

#include <string_view>

#include "gtest_mr/openapi/operation.h"

namespace gtest_mr::internal {

// Whether the path, id, prose, parameters or replies of a GET or HEAD say that it acts.
bool SaysItActs(const openapi::Operation& read);

// The same for an optional parameter of a read, such as `markAsRead`.
bool ParameterActs(std::string_view name, std::string_view description);

}  // namespace gtest_mr::internal
