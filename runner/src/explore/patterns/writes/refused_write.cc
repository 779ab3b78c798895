// A write that is refused for one field changes no other, and creates nothing.
#include "explore/crafter/awkward.h"
#include "explore/crafter/scalars.h"
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::refused_write {

constexpr std::size_t kMostBadFields = 8;

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    for (const Operation* const update : resource->updates) {
      if (!QuietFields(*resource, *update).empty())
        proposals.OnUpdate(*resource, *update, "a refused write changes nothing");
    }
    if (resource->home == nullptr || resource->body.fields.size() < 2 || resource->label == nullptr)
      continue;
    proposals.On(*resource, "create", "a refused create adds nothing",
                 {resource->create, resource->home->operation}, {{"list", resource->home->name}});
  }
}

bool IsWanted(const Trial& trial, const Field& field) {
  const std::string only = trial.BoundText("field");
  return (only.empty() || field.name == only) && !field.Is(trait::kRisky);
}

// Those with rules of their own first: a wrong type is refused before anything is done.
std::vector<Field> BadFields(std::vector<Field> fields, const Trial& trial) {
  std::erase_if(fields, [&](const Field& field) { return !IsWanted(trial, field); });
  std::ranges::stable_partition(fields, [](const Field& field) {
    const Schema& schema = *field.schema;
    return schema.minimum || schema.maximum || schema.max_length || !field.values.empty() ||
           !schema.patterns.empty();
  });
  fields.resize(std::min(fields.size(), kMostBadFields));
  return fields;
}

// Values that the schema allows, and a rule may not: those are checked later, when more is done.
std::optional<Json> ClashFor(const Field& field, const InstancePtr& other) {
  if (!other->sent.Has(field.name)) return std::nullopt;
  const Json& taken = other->sent[field.name];
  if ((field.IsTime() || field.IsEpoch()) && field.Is(trait::kDeadline))
    return TimeAfter(field, taken, -400 * kDay);
  const Field* const label = other->resource->label;
  const bool may_be_unique = field.IsText() && ((label != nullptr && field.name == label->name) ||
                                                field.Is(trait::kMayBeUnique));
  return may_be_unique ? std::optional(taken) : std::nullopt;
}

struct BadValue {
  std::string field;
  Json value;
};

std::vector<BadValue> BadValues(Trial& trial, const std::vector<Field>& fields,
                                const CreateOptions& like) {
  std::vector<BadValue> values;
  for (const Field& field : BadFields(fields, trial)) {
    if (const std::optional<Json> bad = InvalidValueFor(trial, field))
      values.push_back({field.name, *bad});
  }
  CreateOptions options = like;
  options.is_full = true;
  const InstancePtr other = Make(trial, trial.resource(), options);
  for (const Field& field : fields) {
    const std::optional<Json> clash =
        IsWanted(trial, field) ? ClashFor(field, other) : std::nullopt;
    if (clash) values.push_back({field.name, *clash});
  }
  return values;
}

Judgement Nothing() { return Inconclusive({Cause::kData, "no invalid value was refused"}); }

Judgement RefusedCreate(Trial& trial) {
  const Resource& resource = trial.resource();
  const ListScope scope = BareScope(trial, trial.list());
  RequireMaking(trial, scope);
  const Field& label = *resource.label;
  std::size_t refusals = 0;
  bool lacks_marker = false;
  for (const auto& [field, bad] : BadValues(trial, resource.body.fields, scope.options)) {
    if (field == label.name) continue;
    CreateOptions options = scope.options;
    options.with[field] = bad;
    options.is_valid = false;
    // An end can clash only with a start.
    options.is_full = resource.body.Find(field)->Is(trait::kDeadline);
    const Reply reply = TryMake(trial, resource, options).reply;
    const std::string marker =
        trial.MarkerIn(ValueOf(reply->call.body->At(resource.body.envelope), label.name).Text());
    lacks_marker = lacks_marker || (reply->refused() && marker.empty());
    if (!reply->refused() || marker.empty()) continue;
    ++refusals;
    const Listing listing = ReadAll(trial, scope, scope.list->widest);
    for (const Reply& page : listing.pages) {
      Judgement absent = ExpectNoMarker(TextOf(page), marker);
      if (!absent.failed()) continue;
      return absent
          .Meaning("a create that is refused for " + Ticked(field) + " still adds the record")
          .Showing("create", reply, Brief(*reply->call.body))
          .Showing("list", page, "has " + marker)
          .NarrowedTo({{"field", field}});
    }
    RequireWhole(listing);
  }
  if (refusals == 0 && lacks_marker) {
    return Inconclusive(
        {Cause::kData,
         "it has no field for a marker, by which to look for a record that was refused"});
  }
  return refusals == 0 ? Nothing() : Pass(Counted(refusals, "refusal") + " added nothing");
}

Judgement Run(Trial& trial) {
  if (trial.Bound("operation").IsNull()) return RefusedCreate(trial);
  const Resource& resource = trial.resource();
  const Operation& update = trial.operation();
  const std::vector<Field> good = QuietFields(resource, update);
  InstancePtr instance;
  std::set<std::string> skipped;
  std::size_t refusals = 0;
  for (const auto& [field, bad] : BadValues(trial, resource.update_inputs.at(&update).fields, {})) {
    if (instance == nullptr)
      skipped = VolatileFields(trial, instance = Make(trial, resource, {.is_full = true}));
    Json changes = Json::Object();
    for (const Field& other : good) {
      if (other.name != field && (other.Is(trait::kFreeText) || other.IsNumber()))
        changes = Merged(changes, ChangeIfAny(trial, instance, update, other));
    }
    const View before = instance->seen;
    const Reply reply =
        Update(trial, instance, update, changes.With(field, bad), /*is_valid=*/false);
    if (!reply->refused()) {
      instance = nullptr;
      continue;
    }
    ++refusals;
    const View after = Read(trial, instance);
    if (Judgement there = ExpectReadable(after); there.failed()) {
      return there.Meaning("after a refused write, the record is no longer at its address")
          .Showing("write", reply, Brief(*reply->call.body))
          .Showing("read", after.reply);
    }
    if (std::optional<Change> change = FirstChange(trial, before, after, skipped)) {
      const std::string& name = change->field;
      return change->failure
          .Meaning("a write that is refused for " + Ticked(field) + " still changes " +
                   Ticked(name))
          .Showing("before", before.reply, FieldIs(*before, name))
          .Showing("write", reply, Brief(*reply->call.body))
          .Showing("after", after.reply, FieldIs(*after, name))
          .RootedIn(resource.Kind(), root::kKeepsRefusedWrite)
          .NarrowedTo({{"field", field}});
    }
  }
  return refusals == 0 ? Nothing() : Pass(Counted(refusals, "refusal") + " changed nothing");
}

extern const Pattern kPattern{"refused-write", "writes", Propose, Run};

}  // namespace gtest_mr::internal::explore::refused_write
