// What the order patterns share: the sort that is bound, and its keys.
#pragma once

#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {

const Sort& SortOf(const Trial& trial);
std::string SortName(const Sort& sort);

// `keys` are those of the column that can be compared.
Operand ComparableColumn(const Listing& listing, const std::string& field, Json keys);
// Numbers and times; and of text only markers, which every collation orders alike.
Operand ComparableKeys(Trial& trial, const Listing& listing, const Sort& sort);

}  // namespace gtest_mr::internal::explore
