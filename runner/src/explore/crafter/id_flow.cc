#include "explore/crafter/id_flow.h"

#include <algorithm>

#include "explore/crafter/addresses.h"
#include "explore/crafter/creating.h"
#include "explore/crafter/listing.h"
#include "explore/crafter/polling.h"
#include "explore/model/path_templates.h"
#include "explore/model/values.h"
#include "rest/entities.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kConventionalScore = 70;

bool Shows(const View& read, const Thing& thing, const View& entity) {
  if (!read) return false;
  if (!thing.marker.empty() && HasText(read.reply->text(), thing.marker)) return true;
  return entity && IsSameThing(*entity, *read, thing.resource->noun);
}

// Sets the thing's address, and what a read of it shows. `start` has the inherited parameters.
bool Locate(Trial& trial, const ThingPtr& thing, const Address& start, const View& entity) {
  const Resource& resource = *thing->resource;
  const Sources sources = SourcesOf(*thing, entity);
  std::vector<Guess> guesses = GuessesFor(resource, sources);
  const auto known = trial.knowledge.With([&](Facts& facts) {
    const auto found = facts.id_flows.find(&resource);
    return found == facts.id_flows.end() ? std::nullopt : std::optional(found->second);
  });
  if (known) guesses.insert(guesses.begin(), {*known, kConventionalScore});
  const bool is_echoed = thing->created != nullptr && entity && !thing->marker.empty() &&
                         HasText((*entity).Dump(), thing->marker);
  if (known && is_echoed && trial.hypothesis().pattern != "create-get" &&
      IsSlowToShow(trial, resource) &&
      trial.knowledge.With([&](Facts& facts) { return facts.told_whole.contains(&resource); })) {
    thing->address = AddressBy(start, *known, sources).value_or(Address());
    if (!thing->address.empty()) return true;
  }
  const auto tries = [&] {
    std::set<Address> tried;
    for (const Guess& guess : guesses) {
      const std::optional<Address> address = AddressBy(start, guess.sources, sources);
      if (!address || !tried.insert(*address).second) continue;
      thing->address = *address;
      // Without a read, the best guess stands.
      const View read = trial.executor.Allows(resource.read) ? Read(trial, thing) : entity;
      if (!Shows(read, *thing, entity)) continue;
      thing->seen = read;
      trial.knowledge.With([&](Facts& facts) {
        facts.id_flows[&resource] = guess.sources;
        if (is_echoed && (*entity).size() == (*read).size()) facts.told_whole.insert(&resource);
      });
      return true;
    }
    return false;
  };
  if (thing->created == nullptr || resource.read == nullptr
          ? tries()
          : trial.AwaitBriefly(*resource.read, tries))
    return true;

  const bool is_conventional = !guesses.empty() && guesses[0].score >= kConventionalScore &&
                               (known || (resource.create != nullptr &&
                                          LeadsThrough(resource.item_path, resource.create->path)));
  thing->address = is_conventional
                       ? AddressBy(start, guesses[0].sources, sources).value_or(Address())
                       : Address();
  return false;
}

// A create that does not answer with the thing may still have put it in its list.
View FindInList(Trial& trial, const ThingPtr& thing) {
  const List* const home = thing->resource->home;
  if (home == nullptr || thing->marker.empty() || !trial.executor.Allows(home->operation))
    return {};
  View found;
  trial.AwaitBriefly(*home->operation, [&] {
    const Site site = SiteOfThing(trial, thing);
    for (const View& item : ReadAll(trial, site, Widest(*home)).items) {
      if (HasText((*item).Dump(), thing->marker)) found = item;
    }
    return static_cast<bool>(found);
  });
  return found;
}

}  // namespace

bool FindCreated(Trial& trial, const ThingPtr& thing, View entity) {
  const Resource& resource = *thing->resource;
  const bool names_it = entity && (!IdFieldOf(*entity, resource.noun).empty() ||
                                   HasText(thing->created->text(), thing->marker));
  if (!names_it && resource.read == nullptr) entity = FindInList(trial, thing);
  Address start = AddressOf(thing->created->call);
  start.resize(InheritedCount(resource));
  thing->seen = entity;
  thing->is_readable =
      resource.item_path.empty() ? static_cast<bool>(entity) : Locate(trial, thing, start, entity);
  if (!thing->is_readable && !names_it && resource.read != nullptr) {
    entity = FindInList(trial, thing);
    thing->is_readable = entity && Locate(trial, thing, start, entity);
  }
  return thing->seen && (resource.item_path.empty() || !thing->address.empty());
}

std::vector<std::string> KnownFlow(Trial& trial, const Resource& resource) {
  return trial.knowledge.With([&](Facts& facts) {
    return facts.id_flows.contains(&resource) ? facts.id_flows[&resource]
                                              : std::vector<std::string>();
  });
}

ThingPtr ThingAt(Trial& trial, const Resource& resource, const ThingPtr& parent, const View& item,
                 const std::string& identity) {
  auto thing = std::make_shared<Thing>(Thing{&resource, parent, identity});
  thing->seen = item;
  if (resource.item_path.empty()) return thing;
  Address start = parent == nullptr ? Address() : parent->address;
  if (start.size() < InheritedCount(resource) && resource.create != nullptr &&
      OutlineOf(resource.create->path) != resource.Kind())
    return nullptr;
  start.resize(std::min(
      start.size(), SharedParameters(resource.item_path, WithoutLastSegment(resource.item_path))));
  if (start.size() > InheritedCount(resource)) start.resize(InheritedCount(resource));
  return Locate(trial, thing, start, item) ? thing : nullptr;
}

void Follow(Trial& trial, const ThingPtr& thing, const Reply& write) {
  const Resource& resource = *thing->resource;
  const std::vector<std::string> flow = KnownFlow(trial, resource);
  if (flow.empty() || flow.size() > thing->address.size()) return;
  Thing moved = *thing;
  moved.created = write;
  Sources sources = SourcesOf(moved, EntityOf(write, resource.noun));
  moved.created = thing->created;
  const std::size_t start = thing->address.size() - flow.size();
  for (std::size_t at = 0; at < flow.size(); ++at) {
    const bool is_told = sources.contains(flow[at]);
    if (is_told || sources.contains("sent" + flow[at]))
      moved.address[start + at] = sources[is_told ? flow[at] : "sent" + flow[at]];
  }
  if (PathAt(resource.item_path, moved.address) == PathAt(resource.item_path, thing->address))
    return;

  const Uninterrupted uninterrupted(trial);
  const auto successor = std::make_shared<Thing>(std::move(moved));
  const View read = Read(trial, successor);
  if (!read) return;
  successor->marker = trial.executor.ledger().MarkerIn(thing->sent.Dump());
  const std::string id = IdFieldOf(*read, resource.noun);
  const bool has_its_id = IsOwnIdName(id, resource.noun) && thing->is_own &&
                          ValueOf(*read, id) == ValueOf(*thing->seen, id);
  if (!has_its_id && !IsRecognised(trial, *successor, read)) return;
  Own(trial, successor, read);
  // The trial keeps both, since the old address may still hold something.
  std::swap(*thing, *successor);
  successor->may_be_gone = true;
}

}  // namespace gtest_mr::internal::explore
