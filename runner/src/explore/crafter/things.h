// The crafter's work on things: making, reading, changing and deleting them.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "explore/crafter/draft.h"

namespace gtest_mr::internal::explore {

struct Order {
  Json with = Json::Object();  // fields that stand in place of the crafter's; null omits one
  std::set<std::string> without{};
  int variant = kPlain;
  bool is_full = false;  // with every optional field that is accepted
  std::optional<std::string> identity{};
  ThingPtr parent{};  // by default, one that is shared
  bool is_valid = true;
  std::optional<std::string> caller{};  // who sends the create, if not its owner
};

struct Attempt {
  Reply reply;
  ThingPtr thing;  // null if it was refused
  Json fields = Json::Object();
  bool was_found_again = false;  // it answered with a thing that the run had made before
};

Attempt TryMake(Trial& trial, const Resource& resource, const Order& order = {});
Attempt TryMakeBy(Trial& trial, const Resource& resource, const Recipe& recipe, const Order& order);
// Tries plainer bodies if it is refused; throws Undecided unless a thing is made and can be read.
ThingPtr Make(Trial& trial, const Resource& resource, Order order = {});

// The parent that trials share for things of the resource; null if it needs none.
ThingPtr HomeFor(Trial& trial, const Resource& resource, const std::string& identity,
                 const Recipe& recipe);
// A new parent for one trial.
ThingPtr NewParentFor(Trial& trial, const Resource& resource, Order order = {});
// A thing to refer to: a new one beside `near` or, if none can be made, one that exists.
ThingPtr Relative(Trial& trial, const Resource& resource, const ThingPtr& near,
                  const std::string& identity, int variant = kPlain);
// The thing itself or the ancestor that is of that kind; or null.
ThingPtr AncestorOf(ThingPtr thing, const Resource* kind);

// KeyFor, for a body that refers to the thing. ThingNamed then finds it again, or gives null.
Json Refer(Trial& trial, const ThingPtr& thing, const std::string& key);
ThingPtr ThingNamed(Trial& trial, const Resource& resource, const Json& key);

// The value by which others name the thing: the member `key`, or by default its id.
Json KeyFor(const Thing& thing, const std::string& key);

// A call with its path bound to the thing, which may be null, and to `parameters`. The required
// parameters that are left, and a required body, are crafted.
Call CallOn(Trial& trial, const Operation& operation, const ThingPtr& thing,
            Json parameters = Json::Object());

// The thing in a reply, without its envelope.
View EntityOf(const Reply& reply, std::string_view noun);

// By its own read or else in its list. The view is empty if it is not there.
View Read(Trial& trial, const ThingPtr& thing,
          const std::optional<std::string>& identity = std::nullopt);
// As its owner, and keeps what it saw. Throws Undecided if it is not there.
View Reread(Trial& trial, const ThingPtr& thing);

// Whether the operation leaves alone the fields that its body lacks.
bool IsPartial(const Operation& update);
// The update that sets those fields, and keeps the others as they are.
Call UpdateCall(Trial& trial, const ThingPtr& thing, const Operation& update, const Json& changes);
// Sends it, and follows the thing if that gives it another address.
Reply Update(Trial& trial, const ThingPtr& thing, const Operation& update, const Json& changes,
             bool is_valid = true);
// The fields that the update can set, a reply shows, and the run may touch.
std::vector<Field> WritableFields(const Domain& domain, const Resource& resource,
                                  const Operation& update);
// A value for the field that differs from the one it has, or nothing.
std::optional<Json> OtherValue(Trial& trial, const ThingPtr& thing, const Operation& update,
                               const Field& field);

Call ActionCall(Trial& trial, const ThingPtr& thing, const Action& action);

// Sends it as the thing's owner or, if they may not, as the other party to it.
Reply Act(Trial& trial, const ThingPtr& thing, const Action& action);

}  // namespace gtest_mr::internal::explore
