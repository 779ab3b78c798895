#include "explore/instances/existing.h"

#include "explore/instances/changing.h"
#include "explore/instances/knowledge.h"
#include "explore/instances/listing.h"
#include "explore/instances/locating.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostExisting = 4;

constexpr std::ptrdiff_t kEnoughItems = 5;

// A list that no call adds to may be a history. Gives a new holder that has been changed often, if
// a change makes its list grow; or null.
InstancePtr HolderWithHistory(Trial& trial, const List& list) {
  const Resource& kind = *list.holder;
  if (list.resource != nullptr || list.membership != nullptr || !trial.Allows(kind.create) ||
      kind.remove == nullptr || kind.updates.empty() || !trial.Allows(kind.updates[0]))
    return nullptr;
  const Operation& update = *kind.updates[0];
  const std::vector<Field> fields = kind.WritableFields(update);
  const Field* const field = FindIf(fields, [](const Field& each) {
    return !each.reference.exists() && !each.IsChoice() && !each.IsList();
  });
  if (field == nullptr) return nullptr;
  const ScopeEnd sharing = trial.Sharing();
  InstancePtr holder = trial.Relative(kind, nullptr, trial.owner(), kPlain, Json::Object());
  const auto count = [&] {
    return std::ssize(TryReadAll(trial, {&list, holder, trial.owner()}, list.widest).items);
  };
  for (std::ptrdiff_t items = count(); items < kEnoughItems;) {
    const std::optional<Json> value = OtherValue(trial, holder, update, *field);
    if (value) Update(trial, holder, update, Json::Object().With(field->name, *value));
    if (const std::ptrdiff_t before = std::exchange(items, count()); items <= before)
      return nullptr;
  }
  return holder;
}

}  // namespace

InstancePtr BusiestHolder(Trial& trial, const List& list) {
  const std::string key = "holder " + list.name;
  if (const auto known = trial.SharedAs(key); !known.empty()) return known[0];
  InstancePtr best;
  std::ptrdiff_t most = -2;
  const auto consider = [&](const std::vector<InstancePtr>& holders) {
    for (std::size_t at = 0; at < holders.size() && most < kEnoughItems; ++at) {
      const Listing listing =
          TryReadAll(trial, {&list, holders[at], holders[at]->identity}, list.widest);
      const std::ptrdiff_t count = listing.ok() ? std::ssize(listing.items) : -1;
      if (count > most) std::tie(best, most) = std::pair(holders[at], count);
    }
  };
  consider(PossibleHolders(trial, *list.holder));
  // A history has an entry for the create.
  if (most > 0 && most < kEnoughItems) {
    if (const InstancePtr changed = HolderWithHistory(trial, list)) consider({changed});
  }
  // Reading does no harm, so what the service had before may serve too.
  if (most < kEnoughItems && list.holder->parent == nullptr && list.holder->home != nullptr &&
      trial.Allows(list.holder->home->operation)) {
    consider(ExistingInstances(trial, *list.holder, nullptr));
  }
  return trial.Share(key, {best})[0];
}

std::vector<InstancePtr> ExistingInstances(Trial& trial, const Resource& resource,
                                           const InstancePtr& parent) {
  if (resource.home == nullptr) return {};
  const std::string key =
      "existing " + resource.name + " " + (parent == nullptr ? "" : Json(parent->address).Dump());
  std::vector<InstancePtr> instances = trial.SharedAs(key);
  if (!instances.empty()) return instances;
  ListScope scope{resource.home, parent, trial.owner()};
  if (parent == nullptr && resource.home->holder != nullptr)
    scope.holder = BusiestHolder(trial, *resource.home);
  const Listing listing = ReadPage(trial, scope, resource.home->widest);
  for (std::size_t at = 0; at < listing.items.size() && at < 50 && instances.size() < kMostExisting;
       ++at) {
    if (!trial.MarkerIn((*listing.items[at]).Dump()).empty()) continue;
    if (InstancePtr instance =
            InstanceAt(trial, resource, scope.holder, listing.items[at], scope.identity))
      instances.push_back(instance);
  }
  return trial.Share(key, instances);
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
  if (trial.Allows(resource.create)) {
    const ScopeEnd sharing = trial.Sharing();
    return {trial.Relative(resource, nullptr, trial.owner(), kPlain, Json::Object())};
  }
  std::vector<InstancePtr> existing = ExistingInstances(trial, resource, nullptr);
  if (!existing.empty()) return existing;
  if (resource.create != nullptr) trial.Require(*resource.create);
  throw Undecided{Cause::kData, "the service has no " + resource.noun + " below which to look",
                  remedy::kAddRecord};
}

}  // namespace gtest_mr::internal::explore
