// The start and the end of a run that writes: nothing that it made, or that a killed run made, goes
// unaccounted for.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

struct Leftover {
  std::string resource;
  std::string address;  // its path, or what tells it from others
  std::string why;
};

// Removes what is among the shared instances, and whatever else bears the run's marker where it
// created instances. Gives all that it could not prove gone. `looks_everywhere` also reads the
// other lists, for what the service has made by itself.
std::vector<Leftover> CleanUpRun(RunContext& context, bool looks_everywhere);

// Removes what the journals of killed runs name, and gives how many instances that was.
std::size_t CleanUpAfterKilledRuns(RunContext& context);

}  // namespace gtest_mr::internal::explore
