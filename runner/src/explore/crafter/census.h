// What a list holds, for telling the run's things from those that were there.
#pragma once

#include <string>

#include "explore/crafter/trial.h"

namespace gtest_mr::internal::explore {

// Whether a new thing's address lies below a thing of the run's own. At one of its own, such as
// /harvests/7, its parent does not vouch for it.
bool IsInsideOwn(const Resource& resource, const ThingPtr& parent);

// Of the list in which a new thing would show. Its calls stay out of the trial's transcript.
Census TakeCensus(Trial& trial, const Resource& resource, const ThingPtr& parent,
                  const std::string& identity);

// The marker in a field that the run writes, or empty. Others' things may merely mention one.
std::string OwnMarkerOf(Trial& trial, const Resource& resource, const Json& item);

}  // namespace gtest_mr::internal::explore
