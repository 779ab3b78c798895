// Gives a list a holder, and enough varied items for a check on it to be able to fail.
#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/instances/id_flow.h"
#include "explore/instances/keys.h"
#include "explore/instances/listing.h"
#include "explore/instances/members.h"
#include "explore/instances/polling.h"
#include "explore/instances/readiness.h"
#include "explore/instances/recipes.h"
#include "explore/domain/values.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kStockSize = 7;
constexpr std::size_t kMostExisting = 4;
constexpr std::ptrdiff_t kEnoughItems = 5;

// For a list that the run cannot fill: the holder under which it has most.
InstancePtr BusiestHolder(Trial& trial, const List& list) {
  const std::string key = "holder " + list.name;
  if (InstancePtr known = trial.WithShared([&](SharedInstances& shared) { return shared.homes[key]; }))
    return known;
  InstancePtr best;
  std::ptrdiff_t most = -2;
  const auto consider = [&](const std::vector<InstancePtr>& holders) {
    for (std::size_t at = 0; at < holders.size() && most < kEnoughItems; ++at) {
      const Listing listing =
          TryReadAll(trial, {&list, holders[at], holders[at]->identity}, Widest(list));
      const std::ptrdiff_t count = listing.ok() ? std::ssize(listing.items) : -1;
      if (count > most) std::tie(best, most) = std::pair(holders[at], count);
    }
  };
  consider(PossibleHolders(trial, *list.holder));
  // Reading does no harm, so what the service had before may serve too.
  if (most < kEnoughItems && list.holder->parent == nullptr && list.holder->home != nullptr &&
      trial.executor.Allows(list.holder->home->operation)) {
    consider(ExistingInstances(trial, *list.holder, nullptr));
  }
  return trial.WithShared([&](SharedInstances& shared) { return shared.homes[key] = best; });
}

// Also where the document calls the parameter optional, and the service does not.
bool NeedsScope(Trial& trial, const List& list) {
  if (list.scope == nullptr || list.scope->required) return list.scope != nullptr;
  const auto known =
      trial.knowledge.With([&](Facts& facts) { return facts.lists[&list].needs_scope; });
  if (known) return *known;
  const Reply bare = trial.Send(CallOn(trial, *list.operation, nullptr));
  const bool needs_it = bare->status() == 400 || bare->status() == 404 || bare->status() == 422;
  trial.knowledge.With([&](Facts& facts) { facts.lists[&list].needs_scope = needs_it; });
  return needs_it;
}

// The one instance that all new items of the list refer to in that field.
InstancePtr SharedReferent(Trial& trial, ListScope& scope, const std::string& field) {
  const Resource& resource = *scope.list->resource;
  const Field& link = *resource.body.Find(field);
  const Reference reference = ReferenceOf(trial.domain, &resource, link);
  const std::string name = "holder " + scope.list->name;
  InstancePtr referent = trial.WithShared([&](SharedInstances& shared) { return shared.homes[name]; });
  if (referent == nullptr) {
    const Trial::Sharing sharing(trial);
    referent = Relative(trial, *reference.resource, scope.options.parent, scope.identity);
    Prepare(trial, referent, *RecipeFor(trial, resource));
    trial.WithShared([&](SharedInstances& shared) { shared.homes[name] = referent; });
  }
  const Json key = Refer(trial, referent, reference.key);
  scope.options.with[field] = link.IsList() ? Json::Array({key}) : key;
  return referent;
}

void PrepareToMake(Trial& trial, ListScope& scope) {
  const List& list = *scope.list;
  const Resource& resource = *list.resource;
  scope.options.parent = HomeFor(trial, resource, scope.identity, *RecipeFor(trial, resource));
  scope.holder = AncestorOf(scope.options.parent, list.holder);
  if (!list.link_field.empty()) scope.holder = SharedReferent(trial, scope, list.link_field);
  if (NeedsScope(trial, list)) {
    SharedReferent(trial, scope, list.scope_field);
    scope.parameters[list.scope->name] = scope.options.with[list.scope_field];
  }
  scope.options.with = Merged(scope.options.with, ListedWhen(trial, resource));
  scope.can_make = list.holder == nullptr || scope.holder != nullptr;
}

// So that a filter on the state has something to leave out.
void MoveOn(Trial& trial, const InstancePtr& instance, const StateMachine& machine, std::size_t first) {
  for (std::size_t step = 0; step < machine.actions.size(); ++step) {
    const Action& action = machine.actions[(first + step) % machine.actions.size()];
    const Json state = ValueOf(*instance->seen, machine.field);
    if (action.target.IsNull() || action.target == state || Forbids(action, state)) continue;
    if (!Act(trial, instance, action)->ok()) continue;
    if (const View view = Read(trial, instance)) instance->seen = view;
    return;
  }
}

std::vector<InstancePtr> MakeStock(Trial& trial, const ListScope& scope) {
  const Resource& resource = *scope.list->resource;
  const StateMachine* const machine = trial.domain.MachineOf(resource);
  const bool is_linked = !scope.list->link_field.empty() || !scope.parameters.empty();
  const bool has_pins = scope.options.with.size() > (is_linked ? 1 : 0);
  // A failure that needs no varied items is shown on a few plain ones.
  const bool is_shrunk = trial.Bound("items").IsInt();
  const int count = is_shrunk ? static_cast<int>(trial.Bound("items").AsInt())
                              : kStockSize + (machine != nullptr || has_pins ? 3 : 0);
  std::vector<InstancePtr> stock;
  for (int variant = 0; variant < count; ++variant) {
    CreateOptions options = scope.options;
    options.variant = variant;
    // One lacks the optional fields, so that filters and orders meet an absent value.
    options.is_full = variant != kStockSize - 1 && !is_shrunk;
    if (variant >= kStockSize && !is_linked) options.with = Json::Object();
    try {
      stock.push_back(Make(trial, resource, options));
    } catch (const Undecided& undecided) {
      if (undecided.cause == Cause::kEnvironment || stock.empty()) throw;
      break;
    }
    if (variant >= kStockSize && machine != nullptr)
      MoveOn(trial, stock.back(), *machine, static_cast<std::size_t>(variant));
  }
  return stock;
}

}  // namespace

Json ListedWhen(Trial& trial, const Resource& resource) {
  return trial.knowledge.With(
      [&](Facts& facts) { return Merged({}, facts.listed_when[&resource]); });
}

ListScope BareScope(Trial& trial, const List& list) {
  ListScope scope{&list, nullptr, trial.owner()};
  if (list.resource != nullptr && trial.executor.Allows(list.resource->create)) {
    try {
      PrepareToMake(trial, scope);
    } catch (const Undecided& undecided) {
      if (undecided.cause == Cause::kEnvironment) throw;
      trial.Note("no " + list.resource->noun + " could be made: " + undecided.why);
    }
  }
  if (scope.holder == nullptr && list.holder != nullptr) scope.holder = BusiestHolder(trial, list);
  return scope;
}

ListScope StockedScope(Trial& trial, const List& list) {
  const Membership* const membership = trial.domain.MembershipOf(list);
  if (membership != nullptr && trial.executor.Allows(membership->add) &&
      !membership->member.is_user) {
    return StockedMembership(trial, *membership);
  }
  ListScope scope = BareScope(trial, list);
  if (!scope.can_make) return scope;
  const std::string key = list.resource->name + " " + scope.options.with.Dump();
  scope.stock = trial.WithShared([&](SharedInstances& shared) { return shared.stocks[key]; });
  if (!scope.stock.empty()) return scope;
  if (HasScarceKey(trial, *list.resource)) {
    // If they were shared, they would leave no value for later trials.
    scope.stock = MakeStock(trial, scope);
  } else {
    const Trial::Sharing sharing(trial);
    scope.stock = MakeStock(trial, scope);
    trial.WithShared([&](SharedInstances& shared) { shared.stocks[key] = scope.stock; });
  }
  const InstancePtr newest = scope.stock[std::min<std::size_t>(scope.stock.size(), kStockSize) - 1];
  if (MayLag(trial, *list.operation))
    trial.Await(*list.operation, [&] {
      return static_cast<bool>(ReadAll(trial, scope, Widest(list)).Find(*newest));
    });
  return scope;
}

ListScope ScopeOfInstance(Trial& trial, const InstancePtr& instance) {
  return ScopeOfInstance(trial, instance, *instance->resource->home);
}

ListScope ScopeOfInstance(Trial& trial, const InstancePtr& instance, const List& list) {
  ListScope scope{&list, AncestorOf(instance->parent, list.holder),
            instance->identity.empty() ? trial.owner() : instance->identity};
  if (instance->sent.Has(list.scope_field) && NeedsScope(trial, list))
    scope.parameters[list.scope->name] = instance->sent[list.scope_field];
  return scope;
}

std::vector<InstancePtr> ExistingInstances(Trial& trial, const Resource& resource,
                                     const InstancePtr& parent) {
  if (resource.home == nullptr) return {};
  const std::string key =
      "existing " + resource.name + " " + (parent == nullptr ? "" : Json(parent->address).Dump());
  std::vector<InstancePtr> instances = trial.WithShared([&](SharedInstances& shared) { return shared.stocks[key]; });
  if (!instances.empty()) return instances;
  ListScope scope{resource.home, parent, trial.owner()};
  if (parent == nullptr && resource.home->holder != nullptr)
    scope.holder = BusiestHolder(trial, *resource.home);
  const Listing listing = ReadPage(trial, scope, Widest(*resource.home));
  for (std::size_t at = 0; at < listing.items.size() && at < 50 && instances.size() < kMostExisting;
       ++at) {
    if (!trial.executor.ledger().MarkerIn((*listing.items[at]).Dump()).empty()) continue;
    if (InstancePtr instance = InstanceAt(trial, resource, scope.holder, listing.items[at], scope.identity))
      instances.push_back(instance);
  }
  return trial.WithShared([&](SharedInstances& shared) { return shared.stocks[key] = instances; });
}

std::vector<InstancePtr> PossibleHolders(Trial& trial, const Resource& resource) {
  constexpr std::size_t kMostHolders = 12;
  std::vector<InstancePtr> kept =
      trial.knowledge.With([](Facts& facts) { return facts.shared.finished; });
  std::map<InstancePtr, std::size_t> descendants;
  for (const InstancePtr& instance : kept) {
    if (const InstancePtr holder = AncestorOf(instance, &resource);
        holder != nullptr && holder->identity == trial.owner())
      ++descendants[holder];
  }
  std::erase_if(kept, [&](const InstancePtr& instance) {
    return !descendants.contains(instance) || instance->is_gone;
  });
  std::ranges::stable_sort(kept, std::greater(),
                           [&](const InstancePtr& instance) { return descendants[instance]; });
  kept.resize(std::min(kept.size(), kMostHolders));
  if (!kept.empty()) return kept;
  if (trial.executor.Allows(resource.create)) {
    const Trial::Sharing sharing(trial);
    return {Make(trial, resource)};
  }
  std::vector<InstancePtr> existing = ExistingInstances(trial, resource, nullptr);
  if (!existing.empty()) return existing;
  if (resource.create != nullptr) trial.executor.Require(*resource.create);
  throw Undecided{Cause::kData, "there are no " + resource.noun + " to look into",
                  "add one to the service"};
}

}  // namespace gtest_mr::internal::explore
