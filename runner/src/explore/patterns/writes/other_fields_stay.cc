// An update leaves alone the fields that it does not name, and other instances.
#include <algorithm>

#include "explore/analyst/server_fields.h"
#include "explore/analyst/shapes.h"
#include "explore/patterns/comparing.h"

namespace gtest_mr::internal::explore {
namespace {
namespace other_fields_stay {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    for (const Operation* const update : resource->updates) {
      if (QuietFields(proposals.domain, *resource, *update).empty()) continue;
      proposals.OnUpdate(*resource, *update, "an update leaves other fields alone");
    }
  }
}

constexpr std::size_t kMostTriggers = 4;

// What the run wrote, and what says whose it is and since when; the rest may follow from those.
bool MustStay(const Instance& instance, const std::string& name, const Operation& update,
              const Json& body) {
  const Resource& resource = *instance.resource;
  const Shape shape = UpdateShape(update, resource);
  const Json* const sent = body.FindAt(shape.envelope);
  // A replacement may reset what it could have named and did not.
  if ((sent != nullptr && sent->Has(name)) || (!IsPartial(update) && shape.Find(name) != nullptr))
    return false;
  const bool is_origin =
      name == resource.owner_field || (HasWord(name, "created") && update.method != "POST");
  const Field* const offered = shape.Find(name);
  return IsWrittenByRun(instance, name) || is_origin ||
         (IsPartial(update) && offered != nullptr && offered->setter == Setter::kClient &&
          !HasWord(name, "slug path"));
}

std::optional<Judgement> Try(Trial& trial, const Field& trigger, int variant,
                             std::size_t& checked) {
  const Resource& resource = trial.resource();
  const Operation& update = trial.operation();
  const InstancePtr bystander = checked == 0 ? Make(trial, resource) : nullptr;
  const InstancePtr instance = Make(trial, resource, {.variant = variant, .is_full = true});
  std::set<std::string> skipped = VolatileFields(trial, instance);
  const View before = instance->seen;
  const View untouched = bystander == nullptr ? View() : Reread(trial, bystander);
  const std::optional<Json> value = OtherValue(trial, instance, update, trigger);
  if (!value) return std::nullopt;
  const Json change = Json::Object().With(trigger.name, *value);
  const Reply reply = Update(trial, instance, update, change);
  if (!reply->ok()) return std::nullopt;
  ++checked;
  const View after = Reread(trial, instance);
  for (const std::string& name : ChangedFields(trial, *before, *after, skipped)) {
    const bool follows_trigger =
        HasText(ValueOf(*after, name).Text(), change[trigger.name].Text()) && trigger.IsText();
    const Field* const field = resource.body.Find(name);
    const bool is_servers_change =
        field != nullptr && WithoutServerMembers(*field, ValueOf(*before, name)) ==
                                WithoutServerMembers(*field, ValueOf(*after, name));
    if (name == trigger.name || follows_trigger || is_servers_change ||
        !MustStay(*instance, name, update, *reply->call.body))
      continue;
    return Fail("changing " + Ticked(trigger.name) + " also changes " + Ticked(name))
        .Showing("before", before.reply, FieldIs(*before, name))
        .Showing("write", reply, Brief(*reply->call.body))
        .Showing("after", after.reply, FieldIs(*after, name))
        .RootedIn(update.Name() + " changes other fields")
        .NarrowedTo({{"field", trigger.name}, {"variant", variant}})
        .Since(At(after, name), "Eq", At(before, name));
  }
  if (bystander == nullptr ||
      ValueOf(*Reread(trial, bystander), trigger.name) == ValueOf(*untouched, trigger.name))
    return std::nullopt;
  return Fail("changing " + Ticked(trigger.name) + " of one thing changes it in another")
      .Showing("write", reply, Brief(*reply->call.body))
      .Showing("read", bystander->seen.reply, FieldIs(*bystander->seen, trigger.name))
      .Since(At(bystander->seen, trigger.name), "Eq", At(untouched, trigger.name));
}

Judgement Run(Trial& trial) {
  std::vector<Field> triggers = QuietFields(trial.domain, trial.resource(), trial.operation());
  triggers.resize(std::min(triggers.size(), kMostTriggers));
  std::vector<int> variants = {0, 1};
  if (trial.Bound("variant").IsInt()) {
    variants = {static_cast<int>(trial.Bound("variant").AsInt())};
    std::erase_if(triggers,
                  [&](const Field& field) { return field.name != trial.BoundText("field"); });
  }
  std::size_t checked = 0;
  for (const Field& trigger : triggers) {
    for (const int variant : variants) {
      if (std::optional<Judgement> failure = Try(trial, trigger, variant, checked)) return *failure;
    }
  }
  if (checked == 0)
    return Inconclusive({Cause::kData, "every update was refused",
                         "give values that it accepts under `values` in the config"});
  return Pass(Counted(checked, "update") + " left the rest alone");
}

}  // namespace other_fields_stay
}  // namespace

extern const Pattern kOtherFieldsStay{"other-fields-stay", "writes", other_fields_stay::Propose,
                                      other_fields_stay::Run};

}  // namespace gtest_mr::internal::explore
