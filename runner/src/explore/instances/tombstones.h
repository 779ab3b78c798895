// Tells a deleted instance from one that is still there.
#pragma once

#include <string>
#include <string_view>

#include "explore/domain/record.h"

namespace gtest_mr::internal::explore {

inline constexpr std::string_view kDeadWords =
    "deleted removed expired archived cancelled canceled inactive trashed disabled retired revoked "
    "voided void withdrawn";

// Whether a read shows that the instance is no more: it is refused, or a state says so.
bool ShowsGone(const View& read, const Json& before);
// The field that marks a deleted instance, if it changed; or empty.
std::string TombstoneField(const Json& before, const Json& after);

}  // namespace gtest_mr::internal::explore
