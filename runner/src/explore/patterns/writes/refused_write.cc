// A write that is refused for one field changes no other, and creates nothing.
#include <algorithm>

#include "explore/analyst/shapes.h"
#include "explore/crafter/awkward.h"
#include "explore/patterns/comparing.h"
#include "explore/patterns/selecting.h"

namespace gtest_mr::internal::explore {
namespace {
namespace refused_write {

constexpr std::size_t kMostBadFields = 8;

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    for (const Operation* const update : resource->updates) {
      if (!QuietFields(proposals.domain, *resource, *update).empty())
        proposals.OnUpdate(*resource, *update, "a refused write changes nothing");
    }
    if (resource->home == nullptr || resource->body.fields.size() < 2 ||
        LabelOf(proposals.domain, *resource) == nullptr)
      continue;
    proposals.On(*resource, "create", "a refused create adds nothing",
                 {resource->create, resource->home->operation}, {{"list", resource->home->name}});
  }
}

// Those with rules of their own first: a wrong type is refused before anything is done.
std::vector<Field> BadFields(std::vector<Field> fields, const Trial& trial) {
  std::erase_if(fields, [&](const Field& field) {
    const bool is_other =
        !trial.BoundText("field").empty() && field.name != trial.BoundText("field");
    return is_other || IsRisky(trial.domain, trial.resource(), field);
  });
  std::ranges::stable_partition(fields, [](const Field& field) {
    const Schema& schema = *field.schema;
    return schema.minimum || schema.maximum || schema.max_length || !field.values.empty() ||
           !schema.patterns.empty();
  });
  fields.resize(std::min(fields.size(), kMostBadFields));
  return fields;
}

Judgement Nothing() { return Inconclusive({Cause::kData, "no invalid value was refused"}); }

Judgement RefusedCreate(Trial& trial) {
  const Resource& resource = trial.resource();
  const Site site = BareSite(trial, trial.list());
  RequireMaking(trial, site);
  const Field& label = *LabelOf(trial.domain, resource);
  std::size_t refusals = 0;
  for (const Field& field : BadFields(resource.body.fields, trial)) {
    const std::optional<Json> bad = InvalidValueFor(trial, field);
    if (!bad || field.name == label.name) continue;
    Order order = site.order;
    order.with[field.name] = *bad;
    order.is_valid = false;
    const Reply reply = TryMake(trial, resource, order).reply;
    const std::string marker = trial.executor.ledger().MarkerIn(
        ValueOf(reply->call.body->At(resource.body.envelope), label.name).Text());
    if (!reply->refused() || marker.empty()) continue;
    ++refusals;
    const Listing listing = ReadAll(trial, site, Widest(*site.list));
    for (const View& item : listing.items) {
      if (!HasText((*item).Dump(), marker)) continue;
      return Fail("a create that is refused for " + Ticked(field.name) +
                  " adds the thing all the same")
          .Showing("create", reply, Brief(*reply->call.body))
          .Showing("list", item.reply, "has " + Brief(*item))
          .NarrowedTo({{"field", field.name}})
          .Since(TextOf(item.reply), "LacksSubstr", Constant(marker));
    }
  }
  return refusals == 0 ? Nothing() : Pass(Counted(refusals, "refusal") + " added nothing");
}

Judgement Run(Trial& trial) {
  if (trial.Bound("operation").IsNull()) return RefusedCreate(trial);
  const Resource& resource = trial.resource();
  const Operation& update = trial.operation();
  const std::vector<Field> good = QuietFields(trial.domain, resource, update);
  ThingPtr thing;
  std::set<std::string> skipped;
  std::size_t refusals = 0;
  for (const Field& field : BadFields(BodyShape(update, resource.noun).fields, trial)) {
    const std::optional<Json> bad = InvalidValueFor(trial, field);
    if (!bad) continue;
    if (thing == nullptr)
      skipped = VolatileFields(trial, thing = Make(trial, resource, {.is_full = true}));
    Json changes = Json::Object();
    for (const Field& other : good) {
      if (IsFreeText(other) || other.IsNumber())
        changes = Merged(changes, ChangeOf(trial, thing, update, other));
    }
    const View before = thing->seen;
    const Reply reply =
        Update(trial, thing, update, changes.With(field.name, *bad), /*is_valid=*/false);
    if (!reply->refused()) {
      thing = nullptr;
      continue;
    }
    ++refusals;
    const View after = Read(trial, thing);
    if (!after) {
      return Fail("after a refused write, the thing is no longer at its address")
          .Showing("write", reply, Brief(*reply->call.body))
          .Showing("read", after.reply)
          .Since(StatusOf(after.reply), "IsSuccess");
    }
    for (const std::string& name : ChangedFields(trial, *before, *after, skipped)) {
      return Fail("a write that is refused for " + Ticked(field.name) + " still changes " +
                  Ticked(name))
          .Showing("before", before.reply, FieldIs(*before, name))
          .Showing("write", reply, Brief(*reply->call.body))
          .Showing("after", after.reply, FieldIs(*after, name))
          .RootedIn(resource.Kind() + " keeps a refused write")
          .NarrowedTo({{"field", field.name}})
          .Since(At(after, name), "Eq", At(before, name));
    }
  }
  return refusals == 0 ? Nothing() : Pass(Counted(refusals, "refusal") + " changed nothing");
}

}  // namespace refused_write
}  // namespace

extern const Pattern kRefusedWrite{"refused-write", "writes", refused_write::Propose,
                                   refused_write::Run};

}  // namespace gtest_mr::internal::explore
