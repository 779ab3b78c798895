// What a list holds, for telling the run's instances from those that were there.
#pragma once

#include "explore/instances/trial.h"
#include "service/ownership.h"

namespace gtest_mr::internal::explore {

// Whether a new instance's address lies below an instance of the run's own. At one of its own, such
// as /harvests/7, its parent does not vouch for it.
bool IsInsideOwn(const Resource& resource, const InstancePtr& parent);

// Of the list in which a new instance would show. Its calls stay out of the trial's transcript.
Census TakeCensus(Trial& trial, const Resource& resource, const InstancePtr& parent,
                  const std::string& identity);

// The marker in a field that the run writes, or empty. Others' instances may merely mention one.
std::string OwnMarkerOf(Trial& trial, const Resource& resource, const Json& item);

}  // namespace gtest_mr::internal::explore
