// Reads the links that pages give, behind whatever proxy.
#pragma once

#include "explore/domain/record.h"

namespace gtest_mr::internal::explore {

// The page's link without its host and any base path. `own_path` is that of the list's first page,
// with the base path. Empty if it is no HTTP link.
std::string LinkBelowBase(const openapi::Document& document, std::string_view base_url,
                          std::string_view own_path, const Record& page, const std::string& link);

}  // namespace gtest_mr::internal::explore
