// An idempotent update, sent again, changes nothing more. Its status may differ.
#include <array>

#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::idempotent_put {

void Propose(Proposals& proposals) {
  for (const auto& [resource, update] : proposals.Updates()) {
    if (!update->Is(trait::kIdempotent)) continue;
    proposals.OnUpdate(*resource, *update,
                       "the same " + Uppercase(update->verb) + " twice is the same as once");
  }
}

// A service may number or name each version of a record, and call that anything. So a plain value
// that no write offers, and that each write changes, is its own; unless it is an amount or says
// which record this is, as a slug does.
bool StampsWrites(const Instance& instance, const Operation& put, const std::string& name,
                  const std::array<Json, 3>& values) {
  const Resource& resource = *instance.resource;
  const Field* const field = resource.entity.Find(name);
  if (field == nullptr || resource.body.Find(name) != nullptr ||
      resource.update_inputs.at(&put).Find(name) != nullptr)
    return false;
  const auto has = [&](const Trait* trait) { return field->Is(*trait); };
  const bool must_stay = std::ranges::any_of(
      std::array{&trait::kOwnId, &trait::kCreation, &trait::kMoney, &trait::kDerived,
                 &trait::kFigure, &trait::kSupply, &trait::kQuantity},
      has);
  return !must_stay && (values[2].IsInteger() || values[2].IsString()) && values[0] != values[1];
}

Judgement Run(Trial& trial) {
  const Operation& put = trial.operation();
  for (const int variant : {0, 1}) {
    const InstancePtr instance =
        Make(trial, trial.resource(), {.variant = variant, .is_full = true});
    const std::vector<Field> fields = AcceptedFirst(trial, trial.resource(), put);
    const Json before = *instance->seen;
    const Reply first = Accepted(
        Update(trial, instance, put,
               fields.empty() ? Json::Object() : ChangeOf(trial, instance, put, fields[0])));
    const std::set<std::string> skipped = VolatileFields(trial, instance);
    const View once = instance->seen;
    const Reply second = Update(trial, instance, put, Json::Object());
    const View twice = Reread(trial, instance);
    const auto counts = [&](const std::string& name) {
      // A time may record the write under any name.
      if (InstantOf(ValueOf(*once, name)) && !IsWrittenByRun(*instance, name) &&
          !trial.domain.NameIs(name, trait::kCreation))
        return false;
      const std::array values = {ValueOf(before, name), ValueOf(*once, name),
                                 ValueOf(*twice, name)};
      if (values[1] != values[2] && StampsWrites(*instance, put, name, values)) {
        trial.Refined({Refinement::Kind::kSetByServer, name});
        return false;
      }
      // What the body left out of an object, such as its id, the service may generate each time.
      const Json sent = ValueOf(instance->sent, name);
      const bool has_objects =
          sent.IsObject() || (sent.IsArray() && !sent.empty() && sent[0].IsObject());
      const Field* const field = trial.resource().body.Find(name);
      return field == nullptr || !has_objects || !IsKept(trial, *field, sent, twice);
    };
    if (std::optional<Change> change = FirstChange(trial, once, twice, skipped, counts)) {
      const std::string& name = change->field;
      return change->failure
          .Meaning("repeating a " + Uppercase(put.verb) + " changes " + Ticked(name))
          .Showing("source", first, FieldIs(*once, name))
          .Showing("follow-up", second, FieldIs(*twice, name))
          .RootedIn(trial.resource().Kind(), root::kLoses, name);
    }
  }
  return Pass("two repeats changed nothing");
}

extern const Pattern kPattern{"idempotent-put", "writes", Propose, Run};

}  // namespace gtest_mr::internal::explore::idempotent_put
