#include "explore/crafter/id_flow.h"

#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/analyst/shapes.h"
#include "explore/crafter/listing.h"
#include "explore/crafter/recipes.h"
#include "explore/model/values.h"
#include "explore/model/words.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/json/pointer.h"
#include "rest/entities.h"
#include "rest/paths.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostGuesses = 10;
constexpr int kConventionalScore = 70;

// The values that could be in an address, by where they come from: "/id", "sent/name", "location".
using Sources = std::map<std::string, Json>;

struct Guess {
  std::vector<std::string> sources;
  int score = 0;
};

void AddSources(const Json& value, const std::string& place, int depth, Sources& sources) {
  if (CanBeKey(value) && value.Text().size() < 256) sources.emplace(place, value);
  if (!value.IsObject() || depth == 2) return;
  for (const auto& [name, member] : value.Members())
    AddSources(member, place + PointerStep(name), depth + 1, sources);
}

Sources SourcesOf(const Thing& thing, const View& entity) {
  Sources sources;
  if (entity) AddSources(Flattened(*entity), "", 0, sources);
  if (entity && CanBeKey(*entity)) sources["/id"] = *entity;
  AddSources(thing.sent, "sent", 1, sources);
  const std::string* const location =
      thing.created == nullptr ? nullptr
                               : thing.created->exchange.response.headers.Find("Location");
  const Segments segments = SegmentsOf(location == nullptr ? "" : PathOf(*location));
  if (!segments.empty()) sources["location"] = PercentDecoded(segments.back());
  return sources;
}

bool IsLinked(const Resource& resource, const std::string& parameter, const std::string& source) {
  const openapi::Response* const response =
      resource.create == nullptr ? nullptr : resource.create->SuccessResponse();
  return response != nullptr &&
         std::ranges::any_of(response->links, [&](const openapi::Link& link) {
           const std::string expression = ValueOf(link.parameters, parameter).Text();
           return expression.starts_with("$response.body#") && expression.ends_with(source);
         });
}

int ScoreOf(const Resource& resource, const std::string& parameter, const std::string& source,
            bool is_last) {
  if (source == "location") return is_last ? 85 : 0;
  const bool is_sent = source.starts_with("sent");
  const std::string field = source.substr(source.rfind('/') + 1);
  const std::string holder = source.substr(is_sent ? 4 : 0, source.rfind('/') - (is_sent ? 4 : 0));
  const bool is_name = IsAmong(StemOf(field), "login username slug name key code title");
  const bool wants_id = EndsWithWord(parameter, "id uuid");
  int score = 0;
  if (IsLinked(resource, parameter, source)) {
    score = 100;
  } else if (!holder.empty()) {
    if (StemOf(holder) == StemOf(parameter) && (is_name || field == "id"))
      score = field == "login" ? 76 : 72;
    if (StemOf(holder + " " + field) == StemOf(parameter)) score = 78;
  } else if (StemOf(field) == StemOf(parameter)) {
    score = 90;
  } else if (!is_last) {
    score = 0;
  } else if (IsAmong(parameter, "index number no") && IsAmong(field, "number index iid")) {
    score = 80;
  } else if (IsOwnIdName(field, resource.noun) || field == "_id") {
    score = wants_id ? 80 : 50;
  } else if (EndsWithWord(parameter, StemOf(field)) || EndsWithWord(field, StemOf(parameter))) {
    score = 65;
  } else if (is_name || EndsWithWord(field, "name number sha path")) {
    score = wants_id ? 30 : 60;
  }
  return is_sent ? score / 2 : score;
}

std::size_t InheritedCount(const Resource& resource) {
  return SharedParameters(resource.item_path, resource.create != nullptr
                                                  ? resource.create->path
                                                  : WithoutLastSegment(resource.item_path));
}

// The best first.
std::vector<Guess> GuessesFor(const Resource& resource, const Sources& sources) {
  const std::vector<std::string> names = ParametersOf(resource.item_path);
  std::vector<Guess> guesses(1);
  for (std::size_t at = InheritedCount(resource); at < names.size(); ++at) {
    std::vector<Guess> longer;
    for (const Guess& guess : guesses) {
      for (const auto& [source, value] : sources) {
        const int score = ScoreOf(resource, names[at], source, at + 1 == names.size());
        if (score == 0) continue;
        longer.push_back({guess.sources, guess.sources.empty()
                                             ? score
                                             : std::min(score, guess.score) + score / 50});
        longer.back().sources.push_back(source);
      }
    }
    std::ranges::stable_sort(longer, std::greater(), &Guess::score);
    longer.resize(std::min(longer.size(), kMostGuesses));
    guesses = std::move(longer);
  }
  return guesses;
}

std::optional<Address> AddressBy(Address start, const std::vector<std::string>& flow,
                                 const Sources& sources) {
  for (const std::string& source : flow) {
    const auto found = sources.find(source);
    if (found == sources.end()) return std::nullopt;
    start.push_back(found->second);
  }
  return start;
}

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
  const bool is_told_whole = thing->created != nullptr && entity && !thing->marker.empty() &&
                             HasText(entity.reply->text(), thing->marker);
  if (known && is_told_whole && !trial.reads_back &&
      CanRelyOn(trial, resource, &Confirmations::creations)) {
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
        int& creations = facts.confirmations[&resource].creations;
        if (thing->created != nullptr)
          creations = is_told_whole && known == guess.sources && (*entity).size() == (*read).size()
                          ? creations + 1
                          : 0;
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

void Adopt(Trial& trial, const ThingPtr& thing) {
  const Resource& resource = *thing->resource;
  View entity = EntityOf(thing->created, resource.noun);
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
  const bool has_place = thing->seen && (resource.item_path.empty() || !thing->address.empty());
  if (has_place && (Own(trial, thing, *thing->seen.reply) || Own(trial, thing, *thing->created)))
    return;
  if (thing->parent == nullptr || !thing->parent->is_own) {
    trial.knowledge.With([&](Facts& facts) { facts.strays.push_back(resource.name); });
  }
  if (has_place)
    throw Undecided{Cause::kData, resource.create->Name() +
                                      " may have answered with a thing that was there before"};
  throw Undecided{Cause::kData,
                  "what " + resource.create->Name() + " made could not be found again",
                  "name the read that shows it under `observe` in the config"};
}

// Whatever ends the run, a thing that was just made must be found, or it could not be removed.
class Uninterrupted {
 public:
  explicit Uninterrupted(Trial& trial)
      : trial_(trial), before_(std::exchange(trial.is_cleaning, true)) {}
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() { trial_.is_cleaning = before_; }

 private:
  Trial& trial_;
  bool before_;
};

}  // namespace

bool Own(Trial& trial, const ThingPtr& thing, const Record& proof) {
  const Resource& resource = *thing->resource;
  const bool is_below_own = thing->parent != nullptr && thing->parent->is_own;
  thing->is_own = trial.executor.ledger().Claim(resource, thing->address, proof, thing->marker) ||
                  (resource.item_path.empty() && is_below_own);
  if (!thing->is_own) return false;
  trial.Keep(thing);
  if (!thing->address.empty()) {
    trial.workshop.journal.Add(
        {{"made", resource.name}, {"address", thing->address}, {"identity", thing->identity}});
  }
  return true;
}

Attempt Create(Trial& trial, Thing thing, const Call& call, const std::string& marker) {
  const Resource& resource = *thing.resource;
  Ledger& ledger = trial.executor.ledger();
  const bool is_below_own = thing.parent != nullptr && thing.parent->is_own;
  const Json site = {{"making", resource.name},
                     {"address", thing.parent == nullptr ? Address() : thing.parent->address},
                     {"identity", call.identity}};
  trial.executor.Require(*call.operation);
  if (resource.is_stored && !is_below_own && trial.knowledge.With([&](Facts& facts) {
        return facts.creation_sites.insert(site).second;
      })) {
    trial.workshop.journal.Add(site);
  }
  const std::string written = call.body.value_or(Json()).Dump() + call.parameters.Dump();
  thing.marker = HasText(written, marker) ? marker : ledger.MarkerIn(thing.sent.Dump());
  thing.created = trial.Send(call);
  if (!thing.created->ok()) return {thing.created, nullptr};
  const auto made = std::make_shared<Thing>(thing);
  if (!resource.is_stored) {
    made->seen = EntityOf(made->created, resource.noun);
    return {made->created, made};
  }

  const Uninterrupted uninterrupted(trial);
  if (thing.marker.empty() && !is_below_own && !ledger.MakesOnlyNewThings(resource)) {
    // With no marker to look for, only a second try tells a create from a get-or-create.
    thing.created = trial.Send(call);
    if (thing.created->status() < 500) {
      const View first = EntityOf(made->created, resource.noun);
      const View second = EntityOf(thing.created, resource.noun);
      ledger.CompareCreations(resource, first ? *first : Json(), second ? *second : Json());
    }
    if (thing.created->ok()) Adopt(trial, std::make_shared<Thing>(thing));
  }
  Adopt(trial, made);
  return {made->created, made};
}

ThingPtr ThingAt(Trial& trial, const Resource& resource, const ThingPtr& parent, const View& item,
                 const std::string& identity) {
  const auto thing = std::make_shared<Thing>(Thing{&resource, parent, identity});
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
  const auto flow = trial.knowledge.With([&](Facts& facts) {
    return facts.id_flows.contains(&resource) ? facts.id_flows[&resource]
                                              : std::vector<std::string>();
  });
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
  if (!Own(trial, successor, *read.reply)) return;
  // The trial keeps both, since the old address may still hold something.
  std::swap(*thing, *successor);
  successor->may_be_gone = true;
}

}  // namespace gtest_mr::internal::explore
