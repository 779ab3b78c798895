// Removes the things that the run has made.
#pragma once

#include <string>
#include <vector>

#include "explore/crafter/trial.h"

namespace gtest_mr::internal::explore {

// Sends its DELETE.
Reply Delete(Trial& trial, const ThingPtr& thing);

// Removes the trial's things. Those that resist go on the shelf, to be tried again at the end.
void CleanUp(Trial& trial);

// Newest first, since those may need the older ones. Gives what is left, and why.
std::vector<std::pair<ThingPtr, std::string>> RemoveAll(Trial& trial,
                                                        const std::vector<ThingPtr>& things);

// Before the trial ends, and outside its transcript.
void RemoveNow(Trial& trial, const ThingPtr& thing);

}  // namespace gtest_mr::internal::explore
