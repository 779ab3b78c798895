// On a distant service most of a run is waiting, so relations on one resource may run at once. They
// may then disturb each other, so a verdict that a disturbance could explain does not stand.
#pragma once

#include "explore/domain/hypothesis.h"
#include "explore/instances/run_context.h"

namespace gtest_mr::internal::explore {

// Whether even the quickest reply to a plain read takes long. Sends at most three.
bool IsDistant(RunContext& context);

// Whether several workers can make and remove its instances at once: each has a marker, no value is
// scarce, and the id of a deleted one does not go to the next. It finds out once, by experiment.
bool ToleratesOverlap(RunContext& context, const Resource& resource);

// Of one run that overlapped others.
bool StandsDespiteOverlap(const Result& result);

// How a relation runs again. Those that only read cannot disturb each other.
enum class Sequel : std::uint8_t { kNone, kAmongReaders, kAlone };
inline Sequel SequelTo(const Result& disturbed) {
  return disturbed.has_made_own ? Sequel::kAlone : Sequel::kAmongReaders;
}

}  // namespace gtest_mr::internal::explore
