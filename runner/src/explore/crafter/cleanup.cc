#include "explore/crafter/cleanup.h"

#include <algorithm>

#include "explore/crafter/census.h"
#include "explore/crafter/creating.h"
#include "explore/crafter/polling.h"
#include "explore/crafter/things.h"
#include "explore/crafter/tombstones.h"
#include "explore/model/values.h"
#include "gtest_mr/support/error.h"
#include "rest/entities.h"
#include "service/words.h"

namespace gtest_mr::internal::explore {
namespace {

void Forget(Trial& trial, const ThingPtr& thing) {
  thing->is_gone = true;
  if (thing->address.empty()) return;
  const std::string path = PathOfThing(*thing);
  trial.executor.ledger().ownership().Release(path);
  trial.executor.ledger().ownership().NoteDeletion(path);
  trial.executor.journal().Add({{"gone", thing->resource->name}, {"address", thing->address}});
}

// A 403 says only that it cannot be read.
bool IsAbsent(const View& read) {
  const Record& reply = *read.reply;
  return !read && (reply.status() == 404 || reply.status() == 410 ||
                   (reply.ok() && ShowsGone(read, Json::Object())));
}

// A change of name may have given it an address that no reply has shown.
void NoteIfMoved(Trial& trial, const Thing& thing) {
  const Resource& resource = *thing.resource;
  if (!thing.was_changed || thing.may_be_gone || IsInsideOwn(resource, thing.parent)) return;
  const std::string id = IdFieldOf(*thing.seen, resource.noun);
  if (IsOwnIdName(id, resource.noun) &&
      ValueOf(*thing.seen, id).Text() == thing.address.back().Text())
    return;
  AddStray(trial, {&resource, BriefText(KeyOf(Merged(*thing.seen, thing.sent), resource.noun)),
                   "after an update it was no longer at " + PathOfThing(thing),
                   SiteOfCreate(thing, thing.identity), /*is_certain=*/false});
}

// A thing that nobody deleted is not there. Where a stale token counts as none, no thing is, and
// only a create shows the difference. Throws Stopped if it does.
void RequireLogin(Trial& trial, const Thing& missing) {
  const Resource& resource = *missing.resource;
  if (resource.parent != nullptr || missing.created == nullptr || trial.is_checking_login) return;
  Trial aside(trial.workshop, {}, /*is_fresh=*/true);
  aside.is_cleaning = aside.is_checking_login = true;
  Reply reply;
  try {
    reply = TryMake(aside, resource, {.identity = missing.identity}).reply;
  } catch (const Undecided&) {
    reply = nullptr;
  }
  CleanUp(aside);
  if (reply == nullptr ||
      (reply->status() != 401 && reply->status() != 403 && reply->status() != 404))
    return;
  trial.executor.contact().NoteLoss(*reply);
  throw Stopped();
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
  if (thing->is_readable && !thing->may_be_gone && IsSlowToShow(trial, resource) &&
      trial.knowledge.With([&](Facts& facts) { return facts.deletable.contains(&resource); }) &&
      Delete(trial, thing)->ok())
    return "";
  const bool can_read = trial.executor.Allows(resource.read) ||
                        (resource.read == nullptr && resource.home != nullptr);
  if (can_read) {
    const View read = Read(trial, thing);
    if (read) {
      if (!IsStillOwn(trial, *thing, read)) return "";
      thing->seen = read;
    } else if (IsAbsent(read) || (thing->was_deleted && read.reply->refused())) {
      // A list may lack what is still there.
      if (thing->is_readable && (resource.read != nullptr || thing->may_be_gone)) {
        if (!thing->may_be_gone) RequireLogin(trial, *thing);
        NoteIfMoved(trial, *thing);
        return "";
      }
    } else if (thing->may_be_gone) {
      return Refusal(*read.reply).why;
    }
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
      const View read = Read(trial, thing);
      const bool is_telling = read || reply->ok() || reply->status() == 404 || IsAbsent(read);
      return is_telling && ShowsGone(read, made ? *made : Json::Object());
    };
    const bool has_gone =
        can_read && (reply->ok() ? trial.AwaitBriefly(*resource.remove, is_gone) : is_gone());
    if (has_gone && reply->ok())
      trial.knowledge.With([&](Facts& facts) { facts.deletable.insert(&resource); });
    if (has_gone && !reply->ok() && !thing->was_deleted) RequireLogin(trial, *thing);
    if (has_gone) return "";
  }
  return resource.remove->Name() + " answered " + OutcomeOf(*reply) +
         (reply->ok() ? ", and it is still there" : "");
}

}  // namespace

Reply Delete(Trial& trial, const ThingPtr& thing) {
  Reply reply = trial.Send(CallOn(trial, *thing->resource->remove, thing));
  thing->was_deleted = thing->was_deleted || reply->ok();
  return reply;
}

void RemoveNow(Trial& trial, const ThingPtr& thing) {
  Trial aside(trial.workshop, {}, /*is_fresh=*/true);
  aside.is_cleaning = true;
  RemoveAll(aside, {thing});
}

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
      if (thing->marker.empty()) Journalise(trial, *thing, Flattened(*thing->seen));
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

void CleanUp(Trial& trial) {
  for (const auto& left : RemoveAll(trial, trial.StartCleanup())) {
    trial.knowledge.With([&](Facts& facts) { facts.shelf.things.push_back(left.first); });
  }
}

}  // namespace gtest_mr::internal::explore
