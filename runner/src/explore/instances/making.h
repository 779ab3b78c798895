// Makes instances, with the parents and references that they need.
#pragma once

#include "explore/instances/trial.h"

namespace gtest_mr::internal::explore {

// Learns it at the first call. Throws Undecided if no body was accepted.
std::shared_ptr<const Recipe> RecipeFor(Trial& trial, const Resource& resource);

Attempt TryMake(Trial& trial, const Resource& resource, const CreateOptions& options = {});
// Tries plainer bodies if it is refused; throws Undecided unless an instance is made and can be
// read.
InstancePtr Make(Trial& trial, const Resource& resource, CreateOptions options = {});

// Sends the fields and parameters that a step gives, and crafts only the rest. Several overlap.
// Unless `may_be_refused`, what was crafted for a single one is repaired until it is taken.
// `working` is a recipe that the caller has seen accepted, or null; it is set once there is one.
std::vector<Attempt> MakeAsGiven(Trial& trial, const Resource& resource,
                                 const std::vector<CreateOptions>& all, bool may_be_refused,
                                 std::shared_ptr<const Recipe>& working);

// The parent that trials share for instances of the resource; null if it needs none.
InstancePtr HomeFor(Trial& trial, const Resource& resource, const std::string& identity,
                    const Recipe& recipe);
// A new parent for one trial.
InstancePtr NewParentFor(Trial& trial, const Resource& resource, CreateOptions options = {});
// An instance to refer to: a new one beside `near` or, if none can be made, one that exists. Those
// with a `link` may be shared under that name.
InstancePtr Relative(Trial& trial, const Resource& resource, const InstancePtr& near,
                     const std::string& identity, int variant = kPlain,
                     const Json& with = Json::Object(), const std::string& link = "");

}  // namespace gtest_mr::internal::explore
