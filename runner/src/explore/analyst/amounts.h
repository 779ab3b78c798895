// Fields that hold an amount, and the formulas between them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "explore/model/domain.h"

namespace gtest_mr::internal::explore {

inline constexpr std::string_view kQuantities =
    "quantity qty count night day hour minute seat guest ticket unit weight distance duration "
    "month week passenger people person attendee participant copy kg km mile gram size length "
    "portion place";

inline constexpr std::string_view kReductions =
    "discount coupon promo promotion voucher rebate credit off";

bool IsAmount(const Field& field);

// The first whose name has one of `words` and none of `but`; or empty. `unless_in` may be null.
std::string FirstAmount(const std::vector<Field>& fields, const Shape* unless_in,
                        std::string_view words, std::string_view but = "");

void FindFormulas(Pricing& pricing);

}  // namespace gtest_mr::internal::explore
