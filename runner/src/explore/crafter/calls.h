// Whole calls: their paths, their parameters and their bodies.
#pragma once

#include "explore/crafter/supplies.h"

namespace gtest_mr::internal::explore {

// One list of many with the same operation: that of one holder, as one identity sees it.
struct ListScope {
  const List* list = nullptr;
  InstancePtr holder{};
  std::string identity{};
  Json parameters = Json::Object();
  CreateOptions options{};           // makes an instance that belongs in it
  std::vector<InstancePtr> stock{};  // the run's own items
  bool can_make = false;
};

struct Member {
  InstancePtr instance;  // null for a user or a word
  Json key;
  std::string identity{};  // of a user
  std::string noun{};      // for a user, if the document has one of its own
};

struct Submission {
  Json fields;
  Call call;
  std::string marker;
};

// A call with its path bound to the instance, which may be null, and to `parameters`. The required
// parameters that are left, and a required body, are crafted.
Call CallOn(Supplies& supplies, const Operation& operation, const InstancePtr& instance,
            Json parameters = Json::Object());
// `changes` stand in place of all else.
Submission CreateCall(Supplies& supplies, const Blueprint& blueprint, const Json& changes);
// The update that sets those fields, and keeps the others as they are.
Call UpdateCall(Supplies& supplies, const InstancePtr& instance, const Operation& update,
                const Json& changes);
Call ActionCall(Supplies& supplies, const InstancePtr& instance, const Action& action);
// A query is an object of values by parameter.
Call ListCall(Supplies& supplies, const ListScope& scope, const Json& query);
// `operation` is its `add` or its `remove`.
Call MemberCall(Supplies& supplies, const Membership& membership, const Operation& operation,
                const ListScope& scope, const Member& member, const Json& with = Json::Object());

}  // namespace gtest_mr::internal::explore
