// A create may only start a job, which makes the instance later.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Whether the create's reply may describe a job, whose id is not the instance's.
bool MayAnswerWithJob(const Instance& instance);

// Polls the job until it names an address at which the instance's marker shows, and gives that
// read. `start` has the parameters that the address inherits. Empty if the document has no such
// job.
View AwaitJob(Trial& trial, const Instance& instance, const Address& start);

}  // namespace gtest_mr::internal::explore
