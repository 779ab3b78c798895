// Gives a list a holder, and enough varied items for a check on it to be able to fail.
#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/crafter/id_flow.h"
#include "explore/crafter/keys.h"
#include "explore/crafter/listing.h"
#include "explore/crafter/members.h"
#include "explore/crafter/polling.h"
#include "explore/crafter/readiness.h"
#include "explore/crafter/recipes.h"
#include "explore/model/values.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kStockSize = 7;
constexpr std::size_t kMostExisting = 4;
constexpr std::ptrdiff_t kEnoughItems = 5;

// For a list that the run cannot fill: the holder under which it has most.
ThingPtr BusiestHolder(Trial& trial, const List& list) {
  const std::string key = "holder " + list.name;
  if (ThingPtr known = trial.WithShelf([&](Shelf& shelf) { return shelf.homes[key]; }))
    return known;
  ThingPtr best;
  std::ptrdiff_t most = -2;
  const auto consider = [&](const std::vector<ThingPtr>& holders) {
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
    consider(ExistingThings(trial, *list.holder, nullptr));
  }
  return trial.WithShelf([&](Shelf& shelf) { return shelf.homes[key] = best; });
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

// The one thing that all new items of the list refer to in that field.
ThingPtr SharedReferent(Trial& trial, Site& site, const std::string& field) {
  const Resource& resource = *site.list->resource;
  const Field& link = *resource.body.Find(field);
  const Reference reference = ReferenceOf(trial.domain, &resource, link);
  const std::string name = "holder " + site.list->name;
  ThingPtr referent = trial.WithShelf([&](Shelf& shelf) { return shelf.homes[name]; });
  if (referent == nullptr) {
    const Trial::Shelving shelving(trial);
    referent = Relative(trial, *reference.resource, site.order.parent, site.identity);
    Prepare(trial, referent, *RecipeFor(trial, resource));
    trial.WithShelf([&](Shelf& shelf) { shelf.homes[name] = referent; });
  }
  const Json key = Refer(trial, referent, reference.key);
  site.order.with[field] = link.IsList() ? Json::Array({key}) : key;
  return referent;
}

void PrepareToMake(Trial& trial, Site& site) {
  const List& list = *site.list;
  const Resource& resource = *list.resource;
  site.order.parent = HomeFor(trial, resource, site.identity, *RecipeFor(trial, resource));
  site.holder = AncestorOf(site.order.parent, list.holder);
  if (!list.link_field.empty()) site.holder = SharedReferent(trial, site, list.link_field);
  if (NeedsScope(trial, list)) {
    SharedReferent(trial, site, list.scope_field);
    site.parameters[list.scope->name] = site.order.with[list.scope_field];
  }
  site.order.with = Merged(site.order.with, ListedWhen(trial, resource));
  site.can_make = list.holder == nullptr || site.holder != nullptr;
}

// So that a filter on the state has something to leave out.
void MoveOn(Trial& trial, const ThingPtr& thing, const StateMachine& machine, std::size_t first) {
  for (std::size_t step = 0; step < machine.actions.size(); ++step) {
    const Action& action = machine.actions[(first + step) % machine.actions.size()];
    const Json state = ValueOf(*thing->seen, machine.field);
    if (action.target.IsNull() || action.target == state || Forbids(action, state)) continue;
    if (!Act(trial, thing, action)->ok()) continue;
    if (const View view = Read(trial, thing)) thing->seen = view;
    return;
  }
}

std::vector<ThingPtr> MakeStock(Trial& trial, const Site& site) {
  const Resource& resource = *site.list->resource;
  const StateMachine* const machine = trial.domain.MachineOf(resource);
  const bool is_linked = !site.list->link_field.empty() || !site.parameters.empty();
  const bool has_pins = site.order.with.size() > (is_linked ? 1 : 0);
  // A failure that needs no varied items is shown on a few plain ones.
  const bool is_shrunk = trial.Bound("items").IsInt();
  const int count = is_shrunk ? static_cast<int>(trial.Bound("items").AsInt())
                              : kStockSize + (machine != nullptr || has_pins ? 3 : 0);
  std::vector<ThingPtr> stock;
  for (int variant = 0; variant < count; ++variant) {
    Order order = site.order;
    order.variant = variant;
    // One lacks the optional fields, so that filters and orders meet an absent value.
    order.is_full = variant != kStockSize - 1 && !is_shrunk;
    if (variant >= kStockSize && !is_linked) order.with = Json::Object();
    try {
      stock.push_back(Make(trial, resource, order));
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

Site BareSite(Trial& trial, const List& list) {
  Site site{&list, nullptr, trial.owner()};
  if (list.resource != nullptr && trial.executor.Allows(list.resource->create)) {
    try {
      PrepareToMake(trial, site);
    } catch (const Undecided& undecided) {
      if (undecided.cause == Cause::kEnvironment) throw;
      trial.Note("no " + list.resource->noun + " could be made: " + undecided.why);
    }
  }
  if (site.holder == nullptr && list.holder != nullptr) site.holder = BusiestHolder(trial, list);
  return site;
}

Site StockedSite(Trial& trial, const List& list) {
  const Membership* const membership = trial.domain.MembershipOf(list);
  if (membership != nullptr && trial.executor.Allows(membership->add) &&
      !membership->member.is_user) {
    return StockedMembership(trial, *membership);
  }
  Site site = BareSite(trial, list);
  if (!site.can_make) return site;
  const std::string key = list.resource->name + " " + site.order.with.Dump();
  site.stock = trial.WithShelf([&](Shelf& shelf) { return shelf.stocks[key]; });
  if (!site.stock.empty()) return site;
  if (HasScarceKey(trial, *list.resource)) {
    // On the shelf, they would leave no value for later trials.
    site.stock = MakeStock(trial, site);
  } else {
    const Trial::Shelving shelving(trial);
    site.stock = MakeStock(trial, site);
    trial.WithShelf([&](Shelf& shelf) { shelf.stocks[key] = site.stock; });
  }
  const ThingPtr newest = site.stock[std::min<std::size_t>(site.stock.size(), kStockSize) - 1];
  if (MayLag(trial, *list.operation))
    trial.Await(*list.operation, [&] {
      return static_cast<bool>(ReadAll(trial, site, Widest(list)).Find(*newest));
    });
  return site;
}

Site SiteOfThing(Trial& trial, const ThingPtr& thing) {
  return SiteOfThing(trial, thing, *thing->resource->home);
}

Site SiteOfThing(Trial& trial, const ThingPtr& thing, const List& list) {
  Site site{&list, AncestorOf(thing->parent, list.holder),
            thing->identity.empty() ? trial.owner() : thing->identity};
  if (thing->sent.Has(list.scope_field) && NeedsScope(trial, list))
    site.parameters[list.scope->name] = thing->sent[list.scope_field];
  return site;
}

std::vector<ThingPtr> ExistingThings(Trial& trial, const Resource& resource,
                                     const ThingPtr& parent) {
  if (resource.home == nullptr) return {};
  const std::string key =
      "existing " + resource.name + " " + (parent == nullptr ? "" : Json(parent->address).Dump());
  std::vector<ThingPtr> things = trial.WithShelf([&](Shelf& shelf) { return shelf.stocks[key]; });
  if (!things.empty()) return things;
  Site site{resource.home, parent, trial.owner()};
  if (parent == nullptr && resource.home->holder != nullptr)
    site.holder = BusiestHolder(trial, *resource.home);
  const Listing listing = ReadPage(trial, site, Widest(*resource.home));
  for (std::size_t at = 0; at < listing.items.size() && at < 50 && things.size() < kMostExisting;
       ++at) {
    if (!trial.executor.ledger().MarkerIn((*listing.items[at]).Dump()).empty()) continue;
    if (ThingPtr thing = ThingAt(trial, resource, site.holder, listing.items[at], site.identity))
      things.push_back(thing);
  }
  return trial.WithShelf([&](Shelf& shelf) { return shelf.stocks[key] = things; });
}

std::vector<ThingPtr> PossibleHolders(Trial& trial, const Resource& resource) {
  constexpr std::size_t kMostHolders = 12;
  std::vector<ThingPtr> shelved =
      trial.knowledge.With([](Facts& facts) { return facts.shelf.finished; });
  std::map<ThingPtr, std::size_t> descendants;
  for (const ThingPtr& thing : shelved) {
    if (const ThingPtr holder = AncestorOf(thing, &resource);
        holder != nullptr && holder->identity == trial.owner())
      ++descendants[holder];
  }
  std::erase_if(shelved, [&](const ThingPtr& thing) {
    return !descendants.contains(thing) || thing->is_gone;
  });
  std::ranges::stable_sort(shelved, std::greater(),
                           [&](const ThingPtr& thing) { return descendants[thing]; });
  shelved.resize(std::min(shelved.size(), kMostHolders));
  if (!shelved.empty()) return shelved;
  if (trial.executor.Allows(resource.create)) {
    const Trial::Shelving shelving(trial);
    return {Make(trial, resource)};
  }
  std::vector<ThingPtr> existing = ExistingThings(trial, resource, nullptr);
  if (!existing.empty()) return existing;
  if (resource.create != nullptr) trial.executor.Require(*resource.create);
  throw Undecided{Cause::kData, "there are no " + resource.noun + " to look into",
                  "add one to the service"};
}

}  // namespace gtest_mr::internal::explore
