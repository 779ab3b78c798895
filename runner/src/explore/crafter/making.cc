// Creating things, and the parents and references that they need.
#include <algorithm>

#include "explore/crafter/fields.h"
#include "explore/crafter/keys.h"
#include "explore/crafter/listing.h"
#include "explore/crafter/readiness.h"
#include "explore/crafter/recipes.h"
#include "explore/crafter/scalars.h"
#include "explore/crafter/things.h"
#include "explore/model/path_templates.h"
#include "explore/model/values.h"
#include "service/words.h"

namespace gtest_mr::internal::explore {
namespace {

class InTheMaking {
 public:
  InTheMaking(Trial& trial, const Resource& resource) : trial_(trial) {
    if (std::ranges::count(trial.in_the_making, &resource) > 1) {
      throw Undecided{Cause::kData, resource.name + " cannot be made without one of its own kind",
                      "give the reference under `values` in the config"};
    }
    trial.in_the_making.push_back(&resource);
  }
  InTheMaking(const InTheMaking&) = delete;
  InTheMaking& operator=(const InTheMaking&) = delete;
  ~InTheMaking() { trial_.in_the_making.pop_back(); }

 private:
  Trial& trial_;
};

// Switches that no reply shows often fill a new thing with what its children need.
Json RichFields(const Resource& resource) {
  Json fields = Json::Object();
  for (const Field& field : resource.body.fields) {
    const bool is_effect =
        HasWord(field.name, "notify send email force overwrite replace delete dry");
    if (field.IsFlag() && !resource.Shows(field) && !is_effect) fields[field.name] = true;
  }
  return fields;
}

// A fee that is left out is 0, and then no price would depend on a quantity.
Json OptionalFees(Trial& trial, const Resource& resource) {
  Json fees = Json::Object();
  for (const Field& field : resource.body.fields) {
    if (field.IsNumber() && HasWord(field.name, "price rate cost fee") &&
        RecipeFor(trial, resource)->optional.contains(field.name))
      fees[field.name] = NumberFor(field, kPlain, 0);
  }
  return fees;
}

ThingPtr FixedThing(Trial& trial, const Resource& resource, const Operation& user) {
  Thing thing{&resource};
  const std::vector<std::string> names = ParametersOf(user.path);
  for (std::size_t at = 0; at < ParametersOf(resource.item_path).size(); ++at) {
    const Json* const value =
        at < names.size() ? FixedValue(trial.settings, user, names[at]) : nullptr;
    if (value == nullptr) return nullptr;
    thing.address.push_back(*value);
  }
  thing.identity = trial.owner();
  return std::make_shared<Thing>(std::move(thing));
}

ThingPtr FirstExisting(Trial& trial, const Resource& resource, const ThingPtr& parent,
                       int variant) {
  const std::vector<ThingPtr> existing = ExistingThings(trial, resource, parent);
  if (!existing.empty())
    return existing[static_cast<std::size_t>(std::max(variant, 0)) % existing.size()];
  if (resource.create != nullptr) trial.executor.Require(*resource.create);
  throw Undecided{Cause::kData, "there are no " + resource.noun + ", and no way to make one",
                  "add one to the service"};
}

ThingPtr MakeParent(Trial& trial, const Resource& resource, Order order, const Recipe& recipe) {
  const Resource& parent = *resource.parent;
  const Operation& user = resource.create != nullptr ? *resource.create : *resource.read;
  if (ThingPtr fixed = FixedThing(trial, parent, user)) return fixed;
  if (!trial.executor.Allows(parent.create)) {
    // Only where the document has no create for it does a run add below what is not its own.
    if (parent.create != nullptr && trial.executor.Allows(resource.create))
      trial.executor.Require(*parent.create);
    return FirstExisting(trial, parent, nullptr, kPlain);
  }
  if (recipe.needs_rich_parent) order.with = Merged(RichFields(parent), order.with);
  if (trial.domain.PricingOf(resource) != nullptr)
    order.with = Merged(OptionalFees(trial, parent), order.with);
  const std::string identity = order.identity.value_or(trial.owner());
  if (parent.parent != nullptr && order.parent == nullptr) {
    // A parent of its own, all the way up: other trials count the children of theirs.
    order.parent = MakeParent(trial, parent, {.identity = identity}, *RecipeFor(trial, parent));
  }
  ThingPtr thing = Make(trial, parent, order);
  Prepare(trial, thing, recipe);
  return thing;
}

}  // namespace

ThingPtr HomeFor(Trial& trial, const Resource& resource, const std::string& identity,
                 const Recipe& recipe) {
  if (resource.parent == nullptr) return nullptr;
  const bool is_rich = recipe.needs_rich_parent && !RichFields(*resource.parent).empty();
  std::string key = resource.name + " " + identity + (is_rich ? " rich" : "");
  if (const auto steps = recipe.preparations.find(resource.parent->name);
      steps != recipe.preparations.end())
    key += steps->second.Dump();
  const auto find = [&] { return trial.WithShelf([&](Shelf& shelf) { return shelf.homes[key]; }); };
  if (ThingPtr home = find()) return home;
  const Trial::Shelving shelving(trial);
  ThingPtr home = MakeParent(trial, resource, {.identity = identity}, recipe);
  // If another worker was quicker, this one is merely removed at the end.
  return trial.WithShelf(
      [&](Shelf& shelf) { return shelf.homes[key] ? shelf.homes[key] : shelf.homes[key] = home; });
}

ThingPtr NewParentFor(Trial& trial, const Resource& resource, Order order) {
  if (resource.parent == nullptr) return nullptr;
  return MakeParent(trial, resource, std::move(order), *RecipeFor(trial, resource));
}

ThingPtr AncestorOf(ThingPtr thing, const Resource* kind) {
  while (thing != nullptr && (kind == nullptr || thing->resource->Kind() != kind->Kind()))
    thing = thing->parent;
  return thing;
}

ThingPtr Relative(Trial& trial, const Resource& resource, const ThingPtr& near,
                  const std::string& identity, int variant) {
  const ThingPtr parent = AncestorOf(near, resource.parent);
  if (resource.create == nullptr) return FirstExisting(trial, resource, parent, variant);
  Order order{.identity = identity, .parent = parent};
  // Only what a price may hang on varies: any other variant might make it unfit to refer to.
  for (const Field& field : resource.body.fields) {
    if (variant < 0 || !field.IsNumber()) continue;
    if (HasWord(field.name, "price rate cost percent fee"))
      order.with[field.name] = NumberFor(field, variant, 0);
    else if (HasWord(field.name, "weight volume kg gram") && !HasWord(field.name, "max min limit"))
      order.with[field.name] = NumberFor(field, 3 * variant, 0);
  }
  return Make(trial, resource, order);
}

Json Refer(Trial& trial, const ThingPtr& thing, const std::string& key) {
  Json value = KeyFor(*thing, key);
  trial.knowledge.With([&](Facts& facts) {
    facts.referents[{thing->resource, value.Text()}] = thing;
  });
  return value;
}

ThingPtr ThingNamed(Trial& trial, const Resource& resource, const Json& key) {
  return trial.knowledge.With([&](Facts& facts) {
    return facts.referents[{&resource, key.Text()}].lock();
  });
}

Json KeyFor(const Thing& thing, const std::string& key) {
  const Json entity = thing.seen ? *thing.seen : Json();
  const std::string field = key.empty()     ? IdFieldOf(entity, thing.resource->noun)
                            : key == "name" ? NameFieldOf(entity)
                                            : key;
  const Json value = ValueOf(entity, field);
  return value.IsNull() && !thing.address.empty() ? thing.address.back() : value;
}

Attempt TryMakeBy(Trial& trial, const Resource& resource, const Recipe& recipe,
                  const Order& order) {
  const InTheMaking guard(trial, resource);
  const Operation& create = *resource.create;
  const std::string identity = order.identity.value_or(trial.owner());
  const ThingPtr parent =
      order.parent != nullptr ? order.parent : HomeFor(trial, resource, identity, recipe);
  const Blueprint blueprint{trial, resource, recipe, order, parent, identity};
  LookBeforeCreating(blueprint);
  Attempt attempt = SendCreate(blueprint, WithFreeKeys(blueprint));
  const bool is_worth_repeating =
      attempt.was_found_again ||
      (attempt.thing == nullptr && order.is_valid && !order.caller &&
       LearnTakenValues(trial, resource, attempt.fields, *attempt.reply));
  if (!is_worth_repeating) return attempt;
  Attempt again = SendCreate(blueprint, WithFreeKeys(blueprint));
  if (again.was_found_again) throw Clashing(create, {});
  return again;
}

Attempt TryMake(Trial& trial, const Resource& resource, const Order& order) {
  Order pinned = order;
  if (trial.hypothesis().origin == "model" && trial.BoundText("resource") == resource.name)
    pinned.with = Merged(trial.Bound("pins"), order.with);
  Attempt attempt = TryMakeBy(trial, resource, *RecipeFor(trial, resource), pinned);
  const bool is_plain = order.with.empty() && order.variant == kPlain && !order.is_full &&
                        order.parent == nullptr && !order.identity && !order.caller;
  if (attempt.thing == nullptr && is_plain && ForgetRecalledRecipe(trial, resource))
    return TryMake(trial, resource, order);
  if (order.is_valid && !order.caller && order.identity.value_or(trial.owner()) == trial.owner())
    CountAcceptance(trial, attempt.reply->ok());
  return attempt;
}

ThingPtr Make(Trial& trial, const Resource& resource, Order order) {
  Attempt attempt = TryMake(trial, resource, order);
  // Two bodies may have asked for the same time; then a variant may be what it will not take.
  for (int retry = 0; attempt.thing == nullptr && retry < 3 && attempt.reply->status() != 403;
       ++retry) {
    if (retry == 1) order.is_full = false;
    if (retry == 2) order.variant = kPlain;
    attempt = TryMakeBy(trial, resource, *RecipeFor(trial, resource), order);
  }
  if (attempt.thing == nullptr && order.with.empty() && ForgetRecalledRecipe(trial, resource))
    return Make(trial, resource, order);
  if (attempt.thing == nullptr) throw Refusal(*attempt.reply);
  if (!attempt.thing->is_readable)
    throw Undecided{Cause::kData,
                    "what " + resource.create->Name() + " made could not be read back"};
  return attempt.thing;
}

}  // namespace gtest_mr::internal::explore
