// Reads what a collection holds, page after page.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "gtest_mr/http/exchange.h"
#include "gtest_mr/openapi/operation.h"
#include "service/ownership.h"

namespace gtest_mr::internal {

// `get` sends a GET for a target. Nothing if the first page is no list.
std::optional<Census> ReadCensus(const openapi::Operation& list, const std::string& path,
                                 bool needs_every_page,
                                 const std::function<Exchange(const std::string&)>& get);

}  // namespace gtest_mr::internal
