// The crafter's work on instances: making, reading, changing and deleting them.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "explore/crafter/draft.h"

namespace gtest_mr::internal::explore {

struct CreateOptions {
  Json with = Json::Object();  // fields that stand in place of the crafter's; null omits one
  std::set<std::string> without{};
  int variant = kPlain;
  bool is_full = false;  // with every optional field that is accepted
  std::optional<std::string> identity{};
  InstancePtr parent{};  // by default, one that is shared
  bool is_valid = true;
  std::optional<std::string> caller{};  // who sends the create, if not its owner
};

struct Attempt {
  Reply reply;
  InstancePtr instance;  // null if it was refused
  Json fields = Json::Object();
  bool was_found_again = false;  // it answered with an instance that the run had made before
};

Attempt TryMake(Trial& trial, const Resource& resource, const CreateOptions& options = {});
Attempt TryMakeBy(Trial& trial, const Resource& resource, const Recipe& recipe, const CreateOptions& options);
// Tries plainer bodies if it is refused; throws Undecided unless an instance is made and can be read.
InstancePtr Make(Trial& trial, const Resource& resource, CreateOptions options = {});

// The parent that trials share for instances of the resource; null if it needs none.
InstancePtr HomeFor(Trial& trial, const Resource& resource, const std::string& identity,
                 const Recipe& recipe);
// A new parent for one trial.
InstancePtr NewParentFor(Trial& trial, const Resource& resource, CreateOptions options = {});
// An instance to refer to: a new one beside `near` or, if none can be made, one that exists.
InstancePtr Relative(Trial& trial, const Resource& resource, const InstancePtr& near,
                  const std::string& identity, int variant = kPlain);
// The instance itself or the ancestor that is of that kind; or null.
InstancePtr AncestorOf(InstancePtr instance, const Resource* kind);

// KeyFor, for a body that refers to the instance. InstanceNamed then finds it again, or gives null.
Json Refer(Trial& trial, const InstancePtr& instance, const std::string& key);
InstancePtr InstanceNamed(Trial& trial, const Resource& resource, const Json& key);

// The value by which others name the instance: the member `key`, or by default its id.
Json KeyFor(const Instance& instance, const std::string& key);

// A call with its path bound to the instance, which may be null, and to `parameters`. The required
// parameters that are left, and a required body, are crafted.
Call CallOn(Trial& trial, const Operation& operation, const InstancePtr& instance,
            Json parameters = Json::Object());

// The instance in a reply, without its envelope.
View EntityOf(const Reply& reply, std::string_view noun);

// By its own read or else in its list. The view is empty if it is not there.
View Read(Trial& trial, const InstancePtr& instance,
          const std::optional<std::string>& identity = std::nullopt);
// As its owner, and keeps what it saw. Throws Undecided if it is not there.
View Reread(Trial& trial, const InstancePtr& instance);

// Whether the operation leaves alone the fields that its body lacks.
bool IsPartial(const Operation& update);
// The update that sets those fields, and keeps the others as they are.
Call UpdateCall(Trial& trial, const InstancePtr& instance, const Operation& update, const Json& changes);
// Sends it, and follows the instance if that gives it another address.
Reply Update(Trial& trial, const InstancePtr& instance, const Operation& update, const Json& changes,
             bool is_valid = true);
// The fields that the update can set, a reply shows, and the run may touch.
std::vector<Field> WritableFields(const Domain& domain, const Resource& resource,
                                  const Operation& update);
// A value for the field that differs from the one it has, or nothing.
std::optional<Json> OtherValue(Trial& trial, const InstancePtr& instance, const Operation& update,
                               const Field& field);

Call ActionCall(Trial& trial, const InstancePtr& instance, const Action& action);

// Sends it as the instance's owner or, if they may not, as the other party to it.
Reply Act(Trial& trial, const InstancePtr& instance, const Action& action);

}  // namespace gtest_mr::internal::explore
