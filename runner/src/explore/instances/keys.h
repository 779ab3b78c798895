// Keeps a create clear of the instances that exist. It may find one by some of its fields, and then
// overwrite it or be refused, so those fields get values that no instance has.
#pragma once

#include <optional>
#include <string>

#include "explore/instances/instances.h"

namespace gtest_mr::internal::explore {

// All that decides the body of one create.
struct Blueprint {
  Trial& trial;
  const Resource& resource;
  const Recipe& recipe;
  const CreateOptions& options;
  InstancePtr parent;
  std::string identity;
};

struct Submission {
  Json fields;
  Call call;
  std::string marker;
};

// Reads the list in which the new instance would show, once in a run.
void LookBeforeCreating(const Blueprint& blueprint);

// May create two instances, to see whether their fields are keys. Throws Undecided if the body would
// be unsafe whatever its values.
Submission WithFreeKeys(const Blueprint& blueprint);

Attempt SendCreate(const Blueprint& blueprint, const Submission& submission);

// If the write was refused as a duplicate, notes which values are taken. True if any is news.
bool LearnTakenValues(Trial& trial, const Resource& resource, const Json& fields,
                      const Record& refusal);

// Whether the field may be a key, and some instance has the value.
bool IsTakenKey(Trial& trial, const Resource& resource, const Field& field, const Json& value);

// Whether a key has so few values that the run's own instances could use them up.
bool HasScarceKey(Trial& trial, const Resource& resource);
// Then removes an instance that has served its purpose.
void FreeItsKey(Trial& trial, const InstancePtr& instance);

// A value like `taken` that no instance has.
std::optional<Json> FreeValue(Trial& trial, const Resource& resource, const Field& field,
                              const Json& taken);

}  // namespace gtest_mr::internal::explore
