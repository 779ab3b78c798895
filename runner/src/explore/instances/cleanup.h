// Removes the instances that the run has made.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Sends its DELETE.
Reply Delete(Trial& trial, const InstancePtr& instance);

// Removes the trial's instances. Those that resist go among the shared instances, to be tried again
// at the end.
void CleanUp(Trial& trial);

// Newest first, since those may need the older ones. Gives what is left, and why.
std::vector<std::pair<InstancePtr, std::string>> RemoveAll(
    Trial& trial, const std::vector<InstancePtr>& instances);

// Before the trial ends, and outside its transcript.
void RemoveNow(Trial& trial, const InstancePtr& instance);

}  // namespace gtest_mr::internal::explore
