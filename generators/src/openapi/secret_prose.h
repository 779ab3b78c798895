// Reads from a description whether what it describes is a secret.
#pragma once

#include <string_view>

namespace gtest_mr::internal::reading {

// "The webhook's secret" and "Shown only once", but not "Name of the API key" or "Not a secret".
// A plural counts only for a list, since "Tokens used" is a number of them.
bool DescribesSecret(std::string_view prose, bool is_list);

}  // namespace gtest_mr::internal::reading
