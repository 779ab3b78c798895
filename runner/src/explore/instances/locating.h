// Finds where an instance can be read: which of its values go into which parameters of its item
// path. Names mislead, so a guess counts only once a read has shown that very instance.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// The instance that a listed item stands for, or null.
InstancePtr InstanceAt(Trial& trial, const Resource& resource, const InstancePtr& parent,
                       const View& item, const std::string& identity);

// After a write that may have renamed the instance, or given it a new id.
void Follow(Trial& trial, const InstancePtr& instance, const Reply& write);

// Finds the address of an instance that a create has just made. `entity` is what the reply shows of
// it, if anything. False if it has none, or cannot be seen.
bool FindCreated(Trial& trial, const InstancePtr& instance, View entity);

}  // namespace gtest_mr::internal::explore
