#include "explore/instances/creating.h"

#include "explore/instances/census.h"
#include "explore/instances/claims.h"
#include "explore/instances/locating.h"
#include "explore/instances/run_context.h"
#include "gtest_mr/http/base64.h"

namespace gtest_mr::internal::explore {
namespace {

using Sighting = Ownership::Sighting;

Json WithOtherMarker(const Json& value, const std::string& marker, const std::string& other) {
  const std::string text = Replaced(value.Dump(), marker, other);
  return Json::Parse(Replaced(text, Uppercase(marker), Uppercase(other)));
}

// An instance that a create answered with, until it is known whose it is.
struct Candidate {
  InstancePtr instance;
  CreateRequest request;
  CreateResult result{};
  std::optional<Sighting> sighting{};  // none if it could not be found
};

class Creator {
 public:
  Creator(Trial& trial, Instance instance, const Call& call)
      : trial_(trial),
        resource_(*instance.resource),
        ownership_(trial.ledger.ownership()),
        model_(std::move(instance)),
        place_(PlaceOfCreate(model_, call.identity)),
        is_below_own_(model_.parent != nullptr && model_.parent->is_own) {}

  Attempt Run(const Call& call) {
    trial_.Require(*call.operation);
    const auto is_first = [&](Facts& facts) { return facts.create_places.insert(place_).second; };
    if (resource_.is_stored && !is_below_own_ && trial_.knowledge.With(is_first))
      trial_.context.executor.journal().Add(place_);
    const InstancePtr made = Send(model_, call);
    const Reply reply = made->created;
    if (!reply->ok()) return {reply, nullptr};
    if (!resource_.is_stored) {
      made->seen = EntityOf(reply, resource_);
      return {reply, made};
    }
    const ScopeEnd uninterrupted = trial_.Uninterrupted();
    std::vector<Candidate> candidates;
    try {
      Sight(made, candidates);
      if (NeedsTwin(candidates)) SendTwin(call, candidates);
    } catch (...) {
      for (const Candidate& candidate : candidates) Settle(candidate);
      throw;
    }
    InstancePtr first;
    for (const Candidate& candidate : candidates) {
      if (Settle(candidate) && first == nullptr && candidate.instance->created == reply)
        first = candidate.instance;
    }
    if (first != nullptr) return {reply, first};
    if (!candidates.empty() && candidates[0].sighting == Sighting::kOwnAlready)
      return {.reply = reply, .instance = nullptr, .was_found_again = true};
    const Operation& create = *resource_.create;
    if (candidates.empty() || candidates[0].sighting)
      throw Blaming(create, Cause::kData, " may have answered with a record that was there before");
    throw Undecided{Cause::kData,
                    "what " + create.Name() + " made could not be found again",
                    {remedy::kObserve, create.Name()},
                    /*may_pass=*/false,
                    &create};
  }

 private:
  void AddDoubt(const Instance& instance, std::string why, bool is_certain) const {
    if (!resource_.is_stored || IsInsideOwn(resource_, instance.parent)) return;
    std::string name = PathOfInstance(instance);
    if (name.empty()) name = instance.marker.empty() ? Brief(instance.sent) : instance.marker;
    AddStray(trial_, {&resource_, name, std::move(why), place_, is_certain});
  }

  InstancePtr Send(const Instance& instance, const Call& call) const {
    auto made = std::make_shared<Instance>(instance);
    const std::string doubt = "its create failed, but may have made it first";
    const bool was_stopped = !trial_.is_cleaning && !trial_.context.executor.StopReason().empty();
    try {
      made->created = trial_.Send(call);
    } catch (const Undecided& undecided) {
      if (undecided.may_pass) AddDoubt(instance, doubt, /*is_certain=*/false);
      throw;
    } catch (const Stopped&) {
      if (!was_stopped) AddDoubt(instance, doubt, /*is_certain=*/false);
      throw;
    }
    if ((made->created->broke() && call.is_valid) || made->created->may_be_done)
      AddDoubt(instance, doubt, /*is_certain=*/false);
    return made;
  }

  bool NamesOwnInstance(const Instance& instance) const {
    return is_below_own_ || std::ranges::any_of(resource_.body.fields, [&](const Field& field) {
             const Resource* const kind = field.reference.resource;
             const Json value = ValueOf(instance.sent, field.name);
             const InstancePtr referent = kind == nullptr ? nullptr : trial_.Named(*kind, value);
             return referent != nullptr && referent->is_own &&
                    ValueOf(*instance.seen, field.name) == value;
           });
  }

  // One with no address needs neither an id nor a marker then, to be found in its list.
  bool HasStatedKey(const View& entity) const {
    const Words& key = resource_.stated.key;
    return resource_.item_path.empty() && entity && !key.empty() &&
           std::ranges::all_of(
               key, [&](const std::string& member) { return FieldOf(*entity, member) != nullptr; });
  }

  // An address that rests on the domain file could be that of anybody's instance.
  bool IsBorneOut(const Instance& instance) const {
    const Statements& stated = resource_.stated;
    if ((!stated.names_read && stated.id.empty()) || resource_.item_path.empty() ||
        IsInsideOwn(resource_, instance.parent))
      return true;
    const Record& read = *instance.seen.reply;
    return instance.is_readable && read.call.operation == resource_.read &&
           (!stated.names_read ||
            (!instance.marker.empty() && HasText(read.text(), instance.marker)));
  }

  // Adds each instance that the reply shows, which may be several, or the whole list.
  void Sight(const InstancePtr& made, std::vector<Candidate>& candidates) const {
    const Reply& reply = made->created;
    CreateRequest request = trial_.ledger.RequestOf(resource_, reply->call);
    request.is_twin = !candidates.empty();
    std::vector<View> entities;
    for (const Json* const entity : RecordsIn(reply->body, resource_.noun)) {
      // A record may have a field that is named like its kind, whose items are no ids.
      if (entity->IsObject() || resource_.entity.Find(resource_.noun) == nullptr)
        entities.push_back({reply, entity});
    }
    const bool are_several = entities.size() > 1;
    if (!are_several && (entities.empty() || reply->body.IsArray()))
      entities = {EntityOf(reply, resource_)};
    std::ranges::stable_partition(entities, [&](const View& entity) {
      return entity && !made->marker.empty() && HasText((*entity).Dump(), made->marker);
    });
    for (const View& entity : entities) {
      const bool is_known =
          are_several && (ownership_.IsOld(*request.keys, RecordOf(*made, entity)) ||
                          trial_.knowledge.With([&](Facts& facts) {
                            return facts.ever_made.contains(
                                {resource_.Kind(), request.keys->IdOf(RecordOf(*made, entity))});
                          }));
      if (is_known && !HasText((*entity).Dump(), made->marker.empty() ? "\n" : made->marker))
        continue;
      Candidate& candidate =
          candidates.emplace_back(Candidate{std::make_shared<Instance>(*made), request});
      const InstancePtr& instance = candidate.instance;
      instance->seen = entity;
      const bool is_found = HasStatedKey(entity) || FindCreated(trial_, instance, entity);
      if (!is_found || !IsBorneOut(*instance)) continue;
      const std::string path = PathOfInstance(*instance);
      const std::string shown = (*instance->seen).Dump() + (are_several ? "" : reply->text());
      const bool is_named_by_run = resource_.IsNamedByItsCreate();
      const auto is_echoed = [&](const std::string& field) {
        return ValueOf(*instance->seen, field) == request.fields[field];
      };
      candidate.result = {
          // The status is not about any one of several.
          .status = are_several ? 0 : reply->status(),
          .record = RecordOf(*instance, instance->seen),
          .path = path,
          .shows_marker = (!instance->marker.empty() && HasText(shown + path, instance->marker)) ||
                          std::ranges::any_of(request.invented, is_echoed),
          .is_inside_own = IsInsideOwn(resource_, instance->parent) ||
                           (is_named_by_run && ownership_.HasMarker(path)),
          .is_tied_to_own = NamesOwnInstance(*instance)};
      candidate.sighting = ownership_.Sight(request, candidate.result);
    }
  }

  bool IsNew(const Candidate& candidate) const {
    return ownership_.IsNew(candidate.request, candidate.result, [&] {
      return TakeCensus(trial_, resource_, model_.parent, candidate.request.identity);
    });
  }

  // With no list to look in, only a second try tells a create from a get-or-create.
  bool NeedsTwin(const std::vector<Candidate>& candidates) const {
    if (candidates.size() != 1 || candidates[0].sighting != Sighting::kUnseen) return false;
    const auto& [instance, request, result, sighting] = candidates[0];
    if (result.is_inside_own || ownership_.HasSeenAll(request) ||
        ownership_.IsNoKey(*request.keys, ownership_.OpenKeysOf(request)))
      return false;
    // Nor does a marker show that the service keeps more than one, unless it is in the address.
    const bool may_be_only_one = resource_.remove != nullptr && !result.path.empty() &&
                                 !ownership_.HasMarker(result.path) && !request.repeats_own &&
                                 !ownership_.IsNoKey(*request.keys, {});
    return !result.shows_marker || may_be_only_one || !IsNew(candidates[0]);
  }

  void SendTwin(Call call, std::vector<Candidate>& candidates) const {
    Instance twin = model_;
    if (!twin.marker.empty()) {
      twin.marker = trial_.ledger.NewMarker();
      twin.sent = WithOtherMarker(twin.sent, model_.marker, twin.marker);
      if (call.body) call.body = WithOtherMarker(*call.body, model_.marker, twin.marker);
    }
    const InstancePtr made = Send(twin, call);
    if (made->created->refused()) ownership_.NoteRefusedTwin(candidates[0].request);
    if (!made->created->ok()) return;
    trial_.has_sent_twin = true;
    Sight(made, candidates);
  }

  // Whether it is the run's own, and new.
  bool Settle(const Candidate& candidate) const {
    const auto& [instance, request, result, sighting] = candidate;
    if (sighting == Sighting::kOwnAlready) return false;
    if (!sighting) {
      // The reply may have been all that the service would still say.
      Instance unplaced = *instance;
      unplaced.address.clear();
      if (unplaced.marker.empty() && unplaced.seen) unplaced.sent = *unplaced.seen;
      AddDoubt(unplaced, "its create succeeded, but it could not be found again",
               /*is_certain=*/true);
      return false;
    }
    if (sighting == Sighting::kUnseen && IsNew(candidate)) {
      Own(trial_, instance, instance->seen);
      return true;
    }
    ownership_.Spare(result.path);
    trial_.context.executor.journal().Add(
        {{"spared", resource_.name}, {"address", instance->address}});
    if (sighting == Sighting::kUnseen) {
      AddDoubt(*instance, "a create answered with it, but it may have been there before",
               /*is_certain=*/true);
    } else if (const Json earlier = ownership_.Overwritten(request, result); !earlier.empty()) {
      trial_.knowledge.With([&](Facts& facts) {
        facts.overwrites.insert(resource_.create->Name() + " overwrote " + result.path +
                                ", which had " + Brief(earlier));
      });
    }
    return false;
  }

  Trial& trial_;
  const Resource& resource_;

  Ownership& ownership_;
  const Instance model_;
  const Json place_;
  const bool is_below_own_;
};

}  // namespace

Attempt Create(Trial& trial, Instance instance, const Call& call, const std::string& marker) {
  const std::string written = call.body.value_or(Json()).Dump() + call.parameters.Dump();
  instance.marker = trial.MarkerIn(instance.sent.Dump());
  for (const std::string& form : {Base64Encoded(marker), marker}) {
    if (HasText(written, form)) instance.marker = Lowercase(form);
  }
  return Creator(trial, std::move(instance), call).Run(call);
}

}  // namespace gtest_mr::internal::explore
