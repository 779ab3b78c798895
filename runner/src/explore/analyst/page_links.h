// Reads what a page of a list says of the page after it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "explore/domain/domain.h"
#include "explore/domain/record.h"

namespace gtest_mr::internal::explore {

NextPage NextOf(const List& list, const Record& page);

// The page's link as a Call takes it: without its host and any base path. `own_path` is that of the
// list's first page, with the base path. Empty if it is no HTTP link.
std::string LinkBelowBase(const Domain& domain, std::string_view base_url,
                          std::string_view own_path, const Record& page, const std::string& link);

// Whether a path that the document lacks names a place in the list, and nothing else.
bool NamesOnlyPage(std::string_view path, std::string_view list_template);

}  // namespace gtest_mr::internal::explore
