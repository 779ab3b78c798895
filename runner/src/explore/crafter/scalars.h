// Plain values for single fields. `variant` is as for a Draft; `style` counts a repair's tries.
#pragma once

#include "explore/domain/field.h"

namespace gtest_mr::internal::explore {

// The marker itself wherever it may be; else what the field's format or name calls for.
Json TextFor(const Field& field, const std::string& marker, int variant, int style);

// Variants 1 and 3 tie, and the others differ in their number of digits.
Json NumberFor(const Field& field, int variant, int style, int jitter = 0);

// Bodies with different markers get different days. In one body, an end follows a start.
Json TimeFor(const Field& field, const std::string& marker, int style);

// In the form that `time` has.
Json TimeAfter(const Field& field, const Json& time, std::int64_t seconds);

Json ChoiceFor(const Field& field, int variant, int style);

// Moved outwards, so that a start stays before its end.
Json MovedTime(const Field& field, const Json& current);
// Another value of the same form, which `bits` choose.
Json ValueLike(const Field& field, const Json& value, std::uint64_t bits);

}  // namespace gtest_mr::internal::explore
