// The values of keys that instances have, as lists and refusals show them.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

inline constexpr int kMostFreeValuesTried = 12;

bool IsKnownAsTaken(Trial& trial, const Resource& resource, const std::string& field,
                    const Json& value);
// Whether a create was refused for a value of the field that another instance had.
bool IsUnique(Trial& trial, const Resource& resource, const std::string& field);
// If the write was refused as a duplicate, notes which values are taken. True if any is news.
bool LearnTakenValues(Trial& trial, const Resource& resource, const Json& fields,
                      const Record& refusal);

// Whether the field may be a key, and some instance has the value.
bool IsTakenKey(Trial& trial, const Resource& resource, const Field& field, const Json& value);

// Whether a key has so few values that the run's own instances could use them up.
bool HasScarceKey(Trial& trial, const Resource& resource);
// A value like `taken` that no instance has.
std::optional<Json> FreeValue(Trial& trial, const Resource& resource, const Field& field,
                              const Json& taken);

// Whether its keys are few, and stay taken for as long as their parent lives.
bool UsesUpParent(const Resource& resource);

}  // namespace gtest_mr::internal::explore
