#include "explore/instances/adopting.h"

#include "explore/executor/ledger.h"
#include "explore/instances/claims.h"
#include "explore/instances/listing.h"
#include "explore/instances/locating.h"
#include "explore/instances/reading.h"

namespace gtest_mr::internal::explore {
namespace {

InstancePtr AdoptItem(Trial& trial, const Instance& like, const View& item, const Words& markers) {
  const auto is_in = [&](const View& view) {
    return FindIf(markers, [&](const std::string& each) { return HasText((*view).Dump(), each); });
  };
  const bool is_only_key = item && CanBeKey(*item);
  if (!item || (!is_only_key && item.reply->call.operation->only_reads() && !is_in(item)))
    return nullptr;
  InstancePtr found = InstanceAt(trial, *like.resource, like.parent, item, like.identity);
  if (found == nullptr || !is_in(found->seen) ||
      trial.ledger.ownership().Owns(PathOfInstance(*found)) ||
      !IsRecognised(trial, *found, found->seen))
    return nullptr;
  found->marker = *is_in(found->seen);
  Own(trial, found, found->seen);
  return found;
}

Json UnusedKeyLike(Trial& trial, const Json& key) {
  constexpr std::size_t kUuidBytes = 36;
  return key.IsNumber()                    ? Json(trial.NewNumber())
         : NumberOf(key)                   ? Json(std::to_string(trial.NewNumber()))
         : key.Text().size() == kUuidBytes ? Json(trial.NewUuid())
                                           : Json(trial.NewMarker());
}

}  // namespace

InstancePtr Misplaced(const Instance& instance, const InstancePtr& parent) {
  auto misplaced = std::make_shared<Instance>(instance);
  misplaced->parent = parent;
  const std::size_t shared =
      SharedParameters(instance.resource->item_path, parent->resource->item_path);
  for (std::size_t at = 0; at < shared; ++at) misplaced->address[at] = parent->address[at];
  return misplaced;
}

InstancePtr GhostOf(Trial& trial, const Instance& instance) {
  auto ghost = std::make_shared<Instance>(instance);
  const Json old = instance.address.back();
  const Json key = ghost->address.back() = UnusedKeyLike(trial, old);
  // A body that names it gets the new key too.
  const auto read = std::make_shared<Record>(*instance.seen.reply);
  read->body = Flattened(*instance.seen);
  const Json fields = read->body;
  for (const auto& [name, value] : fields.Members()) {
    if (value.Text() == old.Text()) {
      read->body[name] = key;
    } else if (IsOwnIdName(name, instance.resource->noun)) {
      read->body[name] = UnusedKeyLike(trial, value);
    }
  }
  ghost->seen = {read, &read->body};
  ghost->created = nullptr;
  return ghost;
}

bool EchoesItsAddress(Trial& trial, const Instance& instance) {
  const std::string key = instance.address.back().Text();
  if (instance.marker.empty() || key.find(instance.marker) == std::string::npos) return false;
  const auto unused = std::make_shared<Instance>(instance);
  unused->marker = trial.NewMarker();
  unused->address.back() = Replaced(key, instance.marker, unused->marker);
  const Reply reply = Read(trial, unused).reply;
  return reply->ok() && HasText(reply->text(), unused->marker);
}

ScopeEnd Borrowing(Trial& trial, const Instance& instance) {
  Ownership& ownership = trial.ledger.ownership();
  const std::string path = PathOfInstance(instance);
  const bool was_own = ownership.Owns(path);
  if (!was_own) ownership.Claim(path, RecordOf(instance, instance.seen));
  return ScopeEnd([&ownership, path, was_own] {
    if (!was_own) ownership.Release(path);
  });
}

View AdoptIfThere(Trial& trial, const InstancePtr& moved) {
  const ScopeEnd uninterrupted = trial.Uninterrupted();
  View read = Read(trial, moved);
  if (read && IsRecognised(trial, *moved, read)) {
    moved->seen = read;
    moved->may_be_gone = false;
    Own(trial, moved, read);
  }
  return read;
}

std::vector<InstancePtr> AdoptListed(Trial& trial, const Instance& like, const Words& markers) {
  const List* const home = like.resource->home;
  std::vector<InstancePtr> made;
  if (home == nullptr || !trial.Allows(home->operation)) return made;
  const ListScope scope = ScopeOfInstance(trial, std::make_shared<Instance>(like));
  for (const View& item : TryReadAll(trial, scope, home->widest).items) {
    if (InstancePtr found = AdoptItem(trial, like, item, markers)) made.push_back(found);
  }
  return made;
}

std::vector<InstancePtr> AdoptMade(Trial& trial, const Instance& like, const Reply& write,
                                   const Words& markers) {
  const ScopeEnd uninterrupted = trial.Uninterrupted();
  const Resource& resource = *like.resource;
  std::vector<InstancePtr> made;
  const auto adopt = [&](const View& item) {
    if (InstancePtr found = AdoptItem(trial, like, item, markers)) made.push_back(found);
  };
  const std::vector<const Json*> records = RecordsIn(write->body, resource.noun);
  for (const Json* const record : records) adopt({write, record});
  if (records.empty()) adopt(EntityOf(write, resource));
  std::ranges::move(AdoptListed(trial, like, markers), std::back_inserter(made));
  if (made.empty() && !write->refused()) {
    AddStray(trial, {&resource, markers[0],
                     write->call.operation->Name() + " may have made it, and it was not found",
                     PlaceOfCreate(like, like.identity), /*is_certain=*/write->ok()});
  }
  return made;
}

}  // namespace gtest_mr::internal::explore
