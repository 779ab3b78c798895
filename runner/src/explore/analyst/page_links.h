// Judges the path of a link to a next page.
#pragma once

#include <string_view>

namespace gtest_mr::internal::explore {

// Whether a path that the document lacks names a place in the list, and nothing else.
bool NamesOnlyPage(std::string_view path, std::string_view list_template);

}  // namespace gtest_mr::internal::explore
