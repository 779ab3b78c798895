#include "explore/crafter/cleanup.h"

#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/crafter/id_flow.h"
#include "explore/crafter/listing.h"
#include "explore/crafter/tombstones.h"
#include "explore/model/values.h"
#include "explore/model/words.h"
#include "gtest_mr/support/error.h"

namespace gtest_mr::internal::explore {
namespace {

void Forget(Trial& trial, const ThingPtr& thing) {
  thing->is_gone = true;
  if (thing->address.empty()) return;
  trial.executor.ledger().Release(*thing->resource, thing->address);
  trial.workshop.journal.Add({{"gone", thing->resource->name}, {"address", thing->address}});
}

// Its id may have gone to another's thing since.
bool IsStillOwn(Trial& trial, const Thing& thing, const View& read) {
  const Ledger& ledger = trial.executor.ledger();
  const std::string id = IdFieldOf(*thing.seen, thing.resource->noun);
  // A write of the run's own may have replaced its marker.
  if (thing.is_readable && !thing.may_be_gone && !id.empty() &&
      ValueOf(*thing.seen, id) == ValueOf(*read, id))
    return true;
  const bool was_marked = !ledger.MarkerIn((*thing.seen).Dump()).empty();
  return was_marked ? !ledger.MarkerIn((*read).Dump()).empty()
                    : IsSameThing(*thing.seen, *read, thing.resource->noun);
}

// Some things can be deleted only once they have come to an end.
bool MoveTowardsEnd(Trial& trial, const ThingPtr& thing, std::set<Json>& visited) {
  const StateMachine* const machine = trial.domain.MachineOf(*thing->resource);
  if (machine == nullptr) return false;
  const Json state = ValueOf(*thing->seen, machine->field);
  visited.insert(state);
  std::vector<Action> actions = machine->actions;
  std::erase_if(actions, [&](const Action& action) {
    return action.target.IsNull() || visited.contains(action.target) || Forbids(action, state);
  });
  std::ranges::stable_partition(actions, [](const Action& action) {
    return HasWord(action.target.Text(), std::string(kDeadWords) + " closed draft");
  });
  for (const Action& action : actions) {
    if (!Act(trial, thing, action)->ok()) continue;
    visited.insert(action.target);
    Reread(trial, thing);
    return true;
  }
  return false;
}

// It may be for the user who sent its create to delete, or only for the first user.
Reply DeleteAsAnyMaker(Trial& trial, const ThingPtr& thing) {
  Reply reply = Delete(trial, thing);
  const std::string keeper = thing->identity;
  const std::string maker = thing->created == nullptr ? keeper : thing->created->call.identity;
  for (const std::string& identity : std::set{maker, trial.owner()}) {
    if (!reply->refused() || reply->status() == 409 || identity == keeper) continue;
    thing->identity = identity;
    if (Reply other = Delete(trial, thing); other->ok()) reply = other;
  }
  thing->identity = keeper;
  return reply;
}

// Why the thing is still there, or empty.
std::string Remove(Trial& trial, const ThingPtr& thing) {
  const Resource& resource = *thing->resource;
  if (resource.remove == nullptr) return "the document has no DELETE for it";
  const bool can_read = trial.executor.Allows(resource.read) ||
                        (resource.read == nullptr && resource.home != nullptr);
  if (can_read) {
    const View read = Read(trial, thing);
    if (read.reply->status() >= 500) return Refusal(*read.reply).why;
    if (read ? !IsStillOwn(trial, *thing, read) : thing->is_readable) return "";
    if (read) thing->seen = read;
  }
  Reply reply;
  std::set<Json> visited;
  for (bool is_first = true;
       is_first || (reply->refused() && MoveTowardsEnd(trial, thing, visited)); is_first = false) {
    reply = DeleteAsAnyMaker(trial, thing);
    if (!can_read && (reply->ok() || reply->status() == 404)) return "";
    // One that was made inactive is not gone for that.
    const View made =
        reply->ok() || thing->created == nullptr ? View() : EntityOf(thing->created, resource.noun);
    const auto is_gone = [&] {
      return ShowsGone(Read(trial, thing), made ? *made : Json::Object());
    };
    const bool has_gone =
        can_read && (reply->ok() ? trial.AwaitBriefly(*resource.remove, is_gone) : is_gone());
    if (has_gone) return "";
  }
  return resource.remove->Name() + " answered " + OutcomeOf(*reply) +
         (reply->ok() ? ", and it is still there" : "");
}

// Newest first, since those may need the older ones. Gives what is left, and why.
std::vector<std::pair<ThingPtr, std::string>> RemoveAll(Trial& trial,
                                                        const std::vector<ThingPtr>& things) {
  std::vector<std::pair<ThingPtr, std::string>> left;
  for (const ThingPtr& thing : std::vector(things.rbegin(), things.rend())) {
    if (thing->is_gone) continue;
    std::string why;
    try {
      why = Remove(trial, thing);
    } catch (const Undecided& undecided) {
      why = undecided.why;
    } catch (const Error& error) {
      why = BriefText(error.what());
    } catch (const Stopped&) {
      why = trial.executor.StopReason();
    }
    if (why.empty()) {
      Forget(trial, thing);
    } else {
      left.emplace(left.begin(), thing, why);
    }
    trial.transcript.clear();
  }
  std::erase_if(left, [&](const auto& entry) {
    ThingPtr above = entry.first->parent;
    while (above != nullptr && !above->is_gone) above = above->parent;
    if (above != nullptr) Forget(trial, entry.first);
    return above != nullptr;
  });
  return left;
}

// A field that the run writes starts with a marker. Others' things may merely mention one.
std::string OwnMarkerOf(Trial& trial, const Resource& resource, const Json& item) {
  for (const Field& field : resource.body.fields) {
    const Reference reference = ReferenceOf(trial.domain, &resource, field);
    const std::string text = ValueOf(item, field.name).Text();
    std::string marker = trial.executor.ledger().MarkerIn(text);
    if (field.IsText() && !reference.is_strong() && !marker.empty()) return marker;
  }
  return "";
}

Address AddressIn(const Json& entry) {
  const Json address = ValueOf(entry, "address");
  return address.IsArray() ? Address(address.begin(), address.end()) : Address();
}

// Finds things whose create timed out, or answered with an error, or was cut short by a kill.
void Sweep(Trial& trial, const Json& place, const std::vector<ThingPtr>& known) {
  const Resource* const resource = trial.domain.FindResource(ValueOf(place, "making").Text());
  if (resource == nullptr || resource->home == nullptr || resource->remove == nullptr) return;
  const std::string identity = ValueOf(place, "identity").Text();
  ThingPtr parent;
  if (resource->parent != nullptr)
    parent = std::make_shared<Thing>(Thing{resource->parent, nullptr, identity, AddressIn(place)});
  for (const View& item :
       TryReadAll(trial, {resource->home, parent, identity}, Widest(*resource->home)).items) {
    const std::string marker = OwnMarkerOf(trial, *resource, *item);
    const bool is_known = std::ranges::any_of(known, [&](const ThingPtr& thing) {
      return thing->resource->Kind() == resource->Kind() &&
             IsSameThing(*thing->seen, *item, resource->noun);
    });
    if (marker.empty() || is_known || ShowsGone(item, Json::Object())) continue;
    const ThingPtr thing = ThingAt(trial, *resource, parent, item, identity);
    if (thing == nullptr) continue;
    thing->marker = marker;
    // In a list that users share, it may be another identity's to delete.
    if (Own(trial, thing, *thing->seen.reply) && Remove(trial, thing).empty()) Forget(trial, thing);
  }
}

template <typename Work>
void AsFarAsPossible(Work work) {
  try {
    work();
  } catch (const Undecided&) {
    return;
  } catch (const Error&) {
    return;
  } catch (const Stopped&) {
    return;
  }
}

bool IsIdentity(const Settings& settings, const std::string& name) {
  return name.empty() || std::ranges::count(settings.http.identities, name, &Identity::name) > 0;
}

}  // namespace

Reply Delete(Trial& trial, const ThingPtr& thing) {
  return trial.Send(CallOn(trial, *thing->resource->remove, thing));
}

void CleanUp(Trial& trial) {
  for (const auto& left : RemoveAll(trial, trial.StartCleanup())) {
    trial.knowledge.With([&](Facts& facts) { facts.shelf.things.push_back(left.first); });
  }
}

std::vector<Leftover> CleanUpRun(Workshop& workshop) {
  Trial trial(workshop, {}, /*is_fresh=*/true);
  trial.is_cleaning = true;
  std::vector<ThingPtr> things =
      workshop.knowledge.With([](Facts& facts) { return facts.shelf.things; });
  // What waited for another thing to go first gets a second turn, together with what a sweep finds.
  const auto resisting = RemoveAll(trial, things);
  things.clear();
  for (const auto& [thing, why] : resisting) things.push_back(thing);
  for (const Json& place :
       workshop.knowledge.With([](Facts& facts) { return facts.creation_sites; })) {
    AsFarAsPossible([&] { Sweep(trial, place, things); });
  }
  const std::vector<ThingPtr> swept = trial.StartCleanup();
  things.insert(things.end(), swept.begin(), swept.end());

  std::vector<Leftover> left;
  for (const auto& [thing, why] : RemoveAll(trial, things)) {
    const Resource& resource = *thing->resource;
    const std::string address = thing->address.empty()
                                    ? BriefText(KeyOf(*thing->seen, resource.noun))
                                    : PathAt(resource.item_path, thing->address);
    if (std::ranges::count(left, address, &Leftover::address) == 0)
      left.push_back({resource.name, address, why});
  }
  const bool may_go_later =
      workshop.executor.HasLostService() || std::ranges::any_of(things, [](const ThingPtr& thing) {
        return !thing->is_gone && thing->resource->remove != nullptr;
      });
  if (!may_go_later) workshop.journal.Remove();
  for (const std::string& name :
       workshop.knowledge.With([](Facts& facts) { return facts.strays; })) {
    const bool was_swept = std::ranges::any_of(
        swept, [&](const ThingPtr& thing) { return thing->resource->name == name; });
    if (!was_swept)
      left.push_back(
          {name, "",
           "its create succeeded, but what it made could not be told from what was there"});
  }
  return left;
}

std::size_t CleanUpAfterKilledRuns(Workshop& workshop) {
  Trial trial(workshop, {}, /*is_fresh=*/true);
  Ledger& ledger = workshop.executor.ledger();
  std::vector<Json> made;
  for (const Json& entry : workshop.journal.Inherit()) {
    const bool is_usable = IsIdentity(workshop.settings, ValueOf(entry, "identity").Text());
    if (entry.Has("nonce")) ledger.InheritFrom(entry["nonce"].Text());
    if (entry.Has("made") && is_usable) made.push_back(entry);
    if (entry.Has("making") && is_usable)
      workshop.knowledge.With([&](Facts& facts) { facts.creation_sites.insert(entry); });
    if (!entry.Has("gone")) continue;
    std::erase_if(made, [&](const Json& other) {
      return other["made"] == entry["gone"] && AddressIn(other) == AddressIn(entry);
    });
  }
  for (const Json& entry : made) {
    const Resource* const resource = workshop.domain.FindResource(entry["made"].Text());
    if (resource == nullptr || resource->read == nullptr) continue;
    const auto thing = std::make_shared<Thing>(
        Thing{resource, nullptr, ValueOf(entry, "identity").Text(), AddressIn(entry)});
    AsFarAsPossible([&] {
      thing->seen = Read(trial, thing);
      if (!thing->seen || ShowsGone(thing->seen, Json::Object())) return;
      thing->marker = ledger.MarkerIn(thing->seen.reply->text());
      if (Own(trial, thing, *thing->seen.reply)) return;
      workshop.knowledge.With([&](Facts& facts) { facts.strays.push_back(resource->name); });
    });
  }
  const std::vector<ThingPtr> things = trial.StartCleanup();
  for (const ThingPtr& thing : things) trial.Keep(thing);
  CleanUp(trial);
  return static_cast<std::size_t>(std::ranges::count_if(things, &Thing::is_gone));
}

}  // namespace gtest_mr::internal::explore
