// Takes an instance for the run's own, and keeps the journal of those.
#pragma once

#include "explore/instances/knowledge.h"

namespace gtest_mr::internal::explore {

inline Json RecordOf(const View& view) { return (*view).IsObject() ? Flattened(*view) : *view; }

// Whether an instance that a read or a list shows is the run's own.
bool IsRecognised(Trial& trial, const Instance& instance, const View& read);

// Claims the instance, has the trial keep it, and writes it in the journal.
void Own(Trial& trial, const InstancePtr& instance, const View& read);

// With enough of `record` for a later run to know an instance again that has no marker.
void Journalise(Trial& trial, const Instance& instance, const Json& record);

// The journal's entry for the place where the instance is created.
Json PlaceOfCreate(const Instance& instance, const std::string& identity);

void AddStray(Trial& trial, Stray stray);

// Whatever ends the run, an instance that was just made must be found, or it could not be removed.
class Uninterrupted {
 public:
  explicit Uninterrupted(Trial& trial)
      : trial_(trial), before_(std::exchange(trial.is_cleaning, true)) {}
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() { trial_.is_cleaning = before_; }

 private:
  Trial& trial_;
  bool before_;
};

}  // namespace gtest_mr::internal::explore
