// Finds instances to look into, among the run's own and those that were there.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// For a list that the run cannot fill: the holder under which it has most.
InstancePtr BusiestHolder(Trial& trial, const List& list);
// A few that the service has already.
std::vector<InstancePtr> ExistingInstances(Trial& trial, const Resource& resource,
                                           const InstancePtr& parent);
// Instances of that kind to look below: the run's own, or else some that exist.
std::vector<InstancePtr> PossibleHolders(Trial& trial, const Resource& resource);

}  // namespace gtest_mr::internal::explore
