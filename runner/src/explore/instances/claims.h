// Takes an instance for the run's own, and keeps the journal of those.
#pragma once

#include "explore/instances/knowledge.h"
#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Whether an instance that a read or a list shows is the run's own.
bool IsRecognised(Trial& trial, const Instance& instance, const View& read);

// Claims the instance, has the trial keep it, and writes it in the journal.
void Own(Trial& trial, const InstancePtr& instance, const View& read);

// With enough of `record` for a later run to know an instance again that has no marker.
void Journalise(Trial& trial, const Instance& instance, const Json& record);

// The journal's entry for the place where the instance is created.
Json PlaceOfCreate(const Instance& instance, const std::string& identity);

void AddStray(Trial& trial, Stray stray);

}  // namespace gtest_mr::internal::explore
