// Reads from prose where an action leads, and from which states it is forbidden.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

// Null if neither the verb nor the prose names a state.
Json TargetOf(const std::string& verb, const Operation& operation, const std::vector<Json>& states);

// From what the operation itself says: "Only a paid order can be shipped."
void ReadOwnRules(Action& action, const std::vector<Json>& states);

// From a description of the whole machine: "draft -> sent -> paid. Paid is final."
void ReadSharedRules(Action& action, const std::string& prose, const std::vector<Json>& states);

}  // namespace gtest_mr::internal::explore
