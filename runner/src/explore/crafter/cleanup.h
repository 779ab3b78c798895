// Removes what the run made, and what killed runs left.
#pragma once

#include <string>
#include <vector>

#include "explore/crafter/things.h"

namespace gtest_mr::internal::explore {

struct Leftover {
  std::string resource;
  std::string address;  // its path, or what tells it from others
  std::string why;
};

// Whether a read shows that the thing is no more: it is refused, or a state says so.
bool ShowsGone(const View& read, const Json& before);
// The field that marks a deleted thing, if it changed; or empty.
std::string TombstoneField(const Json& before, const Json& after);

// Sends its DELETE.
Reply Delete(Trial& trial, const ThingPtr& thing);

// Removes the trial's things. Those that resist go on the shelf, to be tried again at the end.
void CleanUp(Trial& trial);

// Removes what is on the shelf, and whatever else bears the run's marker where it created things.
std::vector<Leftover> CleanUpRun(Workshop& workshop);

// Removes what the journals of killed runs name, and gives how many things that was.
std::size_t CleanUpAfterKilledRuns(Workshop& workshop);

}  // namespace gtest_mr::internal::explore
