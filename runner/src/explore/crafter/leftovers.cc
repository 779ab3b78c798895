#include "explore/crafter/leftovers.h"

#include <algorithm>

#include "explore/crafter/census.h"
#include "explore/crafter/cleanup.h"
#include "explore/crafter/creating.h"
#include "explore/crafter/fields.h"
#include "explore/crafter/id_flow.h"
#include "explore/crafter/listing.h"
#include "explore/crafter/tombstones.h"
#include "explore/model/values.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal::explore {
namespace {

Address AddressIn(const Json& entry) {
  const Json address = ValueOf(entry, "address");
  return address.IsArray() ? Address(address.begin(), address.end()) : Address();
}

// Gives why the work was cut short, or empty.
template <typename Work>
std::string AsFarAsPossible(Trial& trial, Work work) {
  try {
    work();
    return "";
  } catch (const Undecided& undecided) {
    return undecided.why;
  } catch (const Error& error) {
    return BriefText(error.what());
  } catch (const Stopped&) {
    return trial.executor.StopReason();
  }
}

bool IsIdentity(const Settings& settings, const std::string& name) {
  return name.empty() || std::ranges::count(settings.http.identities, name, &Identity::name) > 0;
}

class FinalCleanup {
 public:
  explicit FinalCleanup(Workshop& workshop)
      : trial_(workshop, {}, /*is_fresh=*/true),
        ledger_(workshop.executor.ledger()),
        sites_(workshop.knowledge.With([](Facts& facts) { return facts.creation_sites; })) {
    trial_.is_cleaning = true;
  }

  std::vector<Leftover> Run(bool looks_everywhere) {
    const auto shelved = trial_.knowledge.With([](Facts& facts) { return facts.shelf.things; });
    // What waited for another thing to go first gets a second turn, with what a sweep finds.
    for (const auto& [thing, why] : RemoveAll(trial_, shelved)) resisting_.push_back(thing);
    for (const Json& site : sites_) {
      const std::string obstacle = AsFarAsPossible(trial_, [&] { Sweep(site); });
      may_go_later_ = may_go_later_ || (!obstacle.empty() && HasStrayAt(site));
    }
    for (const ThingPtr& thing : trial_.StartCleanup()) resisting_.push_back(thing);
    for (const auto& [thing, why] : RemoveAll(trial_, resisting_)) {
      Add(*thing, why);
      may_go_later_ = may_go_later_ || thing->resource->remove != nullptr;
    }
    AddStrays();
    for (const Resource& resource : trial_.domain.resources) {
      if (looks_everywhere && !sites_.empty())
        AsFarAsPossible(trial_, [&] { LookForSideEffects(resource); });
    }
    const Contact& contact = trial_.executor.contact();
    // Where every reply is a 404, one says nothing of what an earlier run left.
    if (!may_go_later_ && contact.Loss().empty() && (contact.HasSucceeded() || sites_.empty()))
      trial_.executor.journal().Remove();
    return left_;
  }

 private:
  void Add(Leftover leftover) {
    const auto is_it = [&](const Leftover& other) { return other.address == leftover.address; };
    if (std::ranges::none_of(left_, is_it)) left_.push_back(std::move(leftover));
  }

  void Add(const Thing& thing, const std::string& why) {
    const Resource& resource = *thing.resource;
    Add({resource.name,
         thing.address.empty() ? BriefText(KeyOf(*thing.seen, resource.noun)) : PathOfThing(thing),
         why});
  }

  bool HasStrayAt(const Json& site) {
    return trial_.knowledge.With(
        [&](Facts& facts) { return std::ranges::count(facts.strays, site, &Stray::site) > 0; });
  }

  bool IsResisting(const Resource& resource, const Json& item) const {
    return std::ranges::any_of(resisting_, [&](const ThingPtr& thing) {
      return thing->resource->Kind() == resource.Kind() &&
             IsSameThing(*thing->seen, item, resource.noun);
    });
  }

  // Neither listed before nor known to be the run's.
  bool IsNewcomer(const Resource& resource, const Json& item) {
    const Json record = item.IsObject() ? Flattened(item) : item;
    const CreateKeys& keys = ledger_.KeysOf(resource);
    return !ledger_.ownership().IsOld(keys, record) && !IsOfSomeRun(record) &&
           !trial_.knowledge.With([&](Facts& facts) {
             return facts.ever_made.contains({resource.Kind(), keys.IdOf(record)});
           });
  }

  // Finds things whose create timed out, answered with an error or was cut short by a kill; those
  // that were renamed; and those that came several at once.
  void Sweep(const Json& site) {
    const Resource* const resource = trial_.domain.FindResource(ValueOf(site, "making").Text());
    if (resource == nullptr || resource->create == nullptr || resource->home == nullptr) return;
    const std::string identity = ValueOf(site, "identity").Text();
    ThingPtr parent;
    if (resource->parent != nullptr)
      parent = std::make_shared<Thing>(Thing{resource->parent, nullptr, identity, AddressIn(site)});
    const Listing listing =
        ReadAll(trial_, {resource->home, parent, identity}, Widest(*resource->home));
    const bool knows_the_old = ledger_.ownership().HasSeenAll(
        {&ledger_.KeysOf(*resource), PathAt(resource->create->path, AddressIn(site)), identity});
    // Other clients write too, so one with no marker is suspect only if the run may have lost one.
    const bool may_lack_marker =
        knows_the_old && (HasStrayAt(site) || LabelOf(trial_.domain, *resource) == nullptr);
    for (const View& item : listing.items) {
      const std::string marker = OwnMarkerOf(trial_, *resource, *item);
      const bool is_suspect = !marker.empty() || (may_lack_marker && IsNewcomer(*resource, *item));
      if (!is_suspect || IsResisting(*resource, *item) || ShowsGone(item, Json::Object())) continue;
      const ThingPtr thing = ThingAt(trial_, *resource, parent, item, identity);
      if (thing == nullptr) continue;
      thing->marker = marker;
      accounted_.insert(marker);
      if (marker.empty()) {
        Add(*thing, "it appeared during the run, which may have made it");
      } else if (IsRecognised(trial_, *thing, thing->seen)) {
        Own(trial_, thing, thing->seen);
        // In a list that users share, it may be another identity's to delete.
        RemoveAll(trial_, {thing});
      }
    }
    if (listing.is_whole) (knows_the_old ? compared_sites_ : swept_sites_).insert(site);
  }

  void AddStrays() {
    for (const Stray& stray : trial_.knowledge.With([](Facts& facts) { return facts.strays; })) {
      const bool is_marker = !stray.name.empty() && ledger_.MarkerIn(stray.name) == stray.name;
      const bool would_have_shown =
          compared_sites_.contains(stray.site) ||
          (swept_sites_.contains(stray.site) && ledger_.ownership().HasMarker(stray.name));
      if ((is_marker && accounted_.contains(stray.name)) || (would_have_shown && !stray.is_certain))
        continue;
      Add({stray.resource->name, stray.name, stray.why});
      may_go_later_ = may_go_later_ || stray.may_go_later;
    }
  }

  // Such a thing is not the run's to delete: it may only mention one that was.
  void LookForSideEffects(const Resource& resource) {
    const bool was_swept = std::ranges::any_of(sites_, [&](const Json& site) {
      const Resource* const made = trial_.domain.FindResource(ValueOf(site, "making").Text());
      return made != nullptr && made->Kind() == resource.Kind();
    });
    if (was_swept || resource.parent != nullptr || resource.home == nullptr ||
        resource.home->holder != nullptr || !trial_.executor.Allows(resource.home->operation))
      return;
    const Site site{resource.home, nullptr, trial_.owner()};
    std::vector<View> items = ReadAll(trial_, site, Widest(*resource.home)).items;
    std::erase_if(items, [&](const View& item) {
      return !ledger_.ownership().HasMarker((*item).Dump()) || ShowsGone(item, Json::Object());
    });
    const std::string why = "the service made it by itself, for a thing of the run's";
    if (resource.remove == nullptr && items.size() > 1) {
      return Add({resource.name, Counted(items.size(), "thing") + " with " + ledger_.nonce(),
                  "the service made them by itself, and has no DELETE for them"});
    }
    for (const View& item : items) {
      if (const ThingPtr thing = ThingAt(trial_, resource, nullptr, item, site.identity))
        Add(*thing, why);
    }
  }

  Trial trial_;
  Ledger& ledger_;
  const std::set<Json> sites_;
  std::vector<ThingPtr> resisting_;
  std::set<std::string> accounted_;  // markers that a sweep has found
  std::set<Json> swept_sites_;       // whose whole list was read
  std::set<Json> compared_sites_;    // and had been before the first create, too
  std::vector<Leftover> left_;
  bool may_go_later_ = false;
};

// The things that the journals name, and do not say are gone.
std::vector<Json> InheritJournals(Workshop& workshop) {
  Ledger& ledger = workshop.executor.ledger();
  std::vector<Json> made;
  for (const Json& entry : workshop.executor.journal().Inherit()) {
    if (entry.Has("nonce")) ledger.InheritFrom(entry["nonce"].Text());
    if (entry.Has("making") && IsIdentity(workshop.settings, ValueOf(entry, "identity").Text()))
      workshop.knowledge.With([&](Facts& facts) { facts.creation_sites.insert(entry); });
    if (const Resource* const resource =
            workshop.domain.FindResource(ValueOf(entry, "spared").Text()))
      ledger.ownership().Spare(PathAt(resource->item_path, AddressIn(entry)));
    // A later entry for a thing stands in place of an earlier one.
    std::erase_if(made, [&](const Json& other) {
      return other["made"] == ValueOf(entry, entry.Has("made") ? "made" : "gone") &&
             AddressIn(other) == AddressIn(entry);
    });
    if (entry.Has("made")) made.push_back(entry);
  }
  return made;
}

// Has the trial keep the thing, if it is still the one that was made.
void Reclaim(Trial& trial, const ThingPtr& thing, const Json& fingerprint) {
  const Resource& resource = *thing->resource;
  if (!IsIdentity(trial.settings, thing->identity))
    throw Undecided{Cause::kEnvironment, "this run has no identity " + thing->identity};
  const auto is_it = [&](const View& view) {
    return IsRecognised(trial, *thing, view) || FitsFingerprint(Flattened(*view), fingerprint);
  };
  if (resource.read == nullptr) {
    // With only a list to find it in, its marker is for the sweep.
    if (!fingerprint.IsNull()) throw Undecided{Cause::kData, "no operation reads it"};
    return;
  }
  thing->seen = Read(trial, thing);
  const int status = thing->seen.reply->status();
  if (!thing->seen && status != 404 && status != 410) throw Refusal(*thing->seen.reply);
  if (!thing->seen || ShowsGone(thing->seen, Json::Object())) return;
  thing->marker = trial.executor.ledger().MarkerIn(thing->seen.reply->text());
  if (is_it(thing->seen)) return Own(trial, thing, thing->seen);
  AddStray(trial, {&resource, PathOfThing(*thing),
                   "an earlier run made one there, but this may be another"});
}

}  // namespace

std::vector<Leftover> CleanUpRun(Workshop& workshop, bool looks_everywhere) {
  return FinalCleanup(workshop).Run(looks_everywhere);
}

std::size_t CleanUpAfterKilledRuns(Workshop& workshop) {
  Trial trial(workshop, {}, /*is_fresh=*/true);
  for (const Json& entry : InheritJournals(workshop)) {
    const Resource* const resource = workshop.domain.FindResource(entry["made"].Text());
    if (resource == nullptr) continue;
    const auto thing = std::make_shared<Thing>(
        Thing{resource, nullptr, ValueOf(entry, "identity").Text(), AddressIn(entry)});
    const std::string obstacle =
        AsFarAsPossible(trial, [&] { Reclaim(trial, thing, ValueOf(entry, "fingerprint")); });
    if (obstacle.empty()) continue;
    AddStray(trial, {.resource = resource,
                     .name = PathOfThing(*thing),
                     .why = "an earlier run left it, and " + obstacle,
                     .may_go_later = resource->read != nullptr});
  }
  const std::vector<ThingPtr> things = trial.StartCleanup();
  for (const ThingPtr& thing : things) trial.Keep(thing);
  CleanUp(trial);
  return static_cast<std::size_t>(std::ranges::count_if(things, &Thing::is_gone));
}

}  // namespace gtest_mr::internal::explore
