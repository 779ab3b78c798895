// Fields that hold an amount, and the formulas between them.
#pragma once

#include "explore/domain/domain.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {

bool IsAmount(const Field& field);

// The first whose name has one of `words` and none of `but`; or empty. `unless_in` may be null.
std::string FirstAmount(const std::vector<Field>& fields, const Shape* unless_in, Term words,
                        Term but = {});

void FindFormulas(Pricing& pricing);

}  // namespace gtest_mr::internal::explore
