// Changes instances that exist.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Sets those fields, and follows the instance if that gives it another address.
Reply Update(Trial& trial, const InstancePtr& instance, const Operation& update,
             const Json& changes, bool is_valid = true);
// Sends it as the instance's owner or, if they may not, as the other party to it.
Reply Act(Trial& trial, const InstancePtr& instance, const Action& action);
// A value for the field that differs from the one it has, or nothing.
std::optional<Json> OtherValue(Trial& trial, const InstancePtr& instance, const Operation& update,
                               const Field& field);

}  // namespace gtest_mr::internal::explore
