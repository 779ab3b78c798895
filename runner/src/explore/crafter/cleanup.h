// Removes what the run made, and what killed runs left.
#pragma once

#include <string>
#include <vector>

#include "explore/crafter/trial.h"

namespace gtest_mr::internal::explore {

struct Leftover {
  std::string resource;
  std::string address;  // its path, or what tells it from others
  std::string why;
};

// Sends its DELETE.
Reply Delete(Trial& trial, const ThingPtr& thing);

// Removes the trial's things. Those that resist go on the shelf, to be tried again at the end.
void CleanUp(Trial& trial);

// Removes what is on the shelf, and whatever else bears the run's marker where it created things.
std::vector<Leftover> CleanUpRun(Workshop& workshop);

// Removes what the journals of killed runs name, and gives how many things that was.
std::size_t CleanUpAfterKilledRuns(Workshop& workshop);

}  // namespace gtest_mr::internal::explore
