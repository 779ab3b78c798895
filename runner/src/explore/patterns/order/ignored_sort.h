// A sort parameter that does nothing at all.
#pragma once

#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {

// Many services ignore a key that they do not know. So a parameter whose keys the document does not
// name counts as ignored only if no member at all sorts the list, while they do sort another.
std::optional<Judgement> IgnoredAltogether(Trial& trial, const ListScope& scope,
                                           const Listing& all);

}  // namespace gtest_mr::internal::explore
