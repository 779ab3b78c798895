#include "explore/instances/changing.h"

#include "explore/crafter/calls.h"
#include "explore/crafter/draft.h"
#include "explore/crafter/scalars.h"
#include "explore/instances/claims.h"
#include "explore/instances/locating.h"
#include "explore/instances/taken_values.h"

namespace gtest_mr::internal::explore {
namespace {

// The instance's own values for the fields that the refusal names, and that the update lacked.
Json DemandedFields(Trial& trial, const Instance& instance, const Operation& update,
                    const Record& refusal) {
  const Complaint complaint = trial.domain.reader->ComplaintIn(refusal);
  const Json sent = refusal.call.body.value_or(Json());
  const Json* const fields = sent.FindAt(update.input.envelope);
  Json demanded = Json::Object();
  if (fields == nullptr || !fields->IsObject() || !instance.seen) return demanded;
  for (const Field& field : update.input.fields) {
    const Json value = ValueOf(*instance.seen, field.name);
    const bool is_plain = value.IsString() || value.IsInteger() || value.IsBool();
    if (complaint.Names(field.name) && !fields->Has(field.name) && is_plain &&
        !field.Is(trait::kRisky))
      demanded[field.name] = value;
  }
  const std::shared_ptr<const Recipe> recipe = trial.KnownRecipe(instance.resource);
  for (const auto& [name, value] : instance.sent.Members()) {
    if (recipe->HasUndocumented(name) && complaint.Names(name) && !fields->Has(name))
      demanded[name] = value;
  }
  return demanded;
}

}  // namespace

Reply Update(Trial& trial, const InstancePtr& instance, const Operation& update,
             const Json& changes, bool is_valid) {
  Call call = UpdateCall(trial, instance, update, changes);
  call.is_valid = is_valid;
  instance->was_changed = true;
  Reply reply = trial.Send(call);
  if (is_valid) trial.knowledge.CountAcceptance(reply->ok());
  // Each refusal may name just the first field that is missing.
  for (Json fuller = Merged({}, changes); is_valid && reply->answer == Answer::kInvalid;) {
    const std::size_t sent = fuller.size();
    fuller = Merged(DemandedFields(trial, *instance, update, *reply), fuller);
    if (fuller.size() == sent) break;
    reply = trial.Send(UpdateCall(trial, instance, update, fuller));
  }
  if (!reply->ok()) {
    if (is_valid) LearnTakenValues(trial, *instance->resource, changes, *reply);
    return reply;
  }
  instance->sent = Merged(instance->sent, changes);
  Follow(trial, instance, reply);
  if (instance->is_own && instance->marker.empty())
    Journalise(trial, *instance, Merged(Flattened(*instance->seen), instance->sent));
  return reply;
}

std::optional<Json> OtherValue(Trial& trial, const InstancePtr& instance, const Operation& update,
                               const Field& field) {
  const Json current = ValueOf(*instance->seen, field.name);
  if (field.IsEpoch() ? ValueOf(instance->sent, field.name).IsInt()
                      : field.IsTime() && InstantOf(ValueOf(instance->sent, field.name))) {
    return MovedTime(field, instance->sent[field.name]);
  }
  const std::shared_ptr<const Recipe> recipe = trial.KnownRecipe(instance->resource);
  if (field.IsList() && field.Is(trait::kMayBeId) && recipe->refused.contains(field.name))
    return std::nullopt;
  constexpr int kVariants = 8;
  const int first = static_cast<int>(trial.random.Below(kVariants));
  for (int step = 0; step < kVariants; ++step) {
    Draft draft(trial, update, instance->resource, instance, *recipe, instance->identity,
                (first + step) % kVariants);
    Json value = draft.ValueFor(field);
    if (value != current && trial.IsTakenKey(*instance->resource, field, value))
      value = FreeValue(trial, *instance->resource, field, value).value_or(Json());
    if (value != current && !value.IsNull() &&
        (field.IsChoice() || value != ValueOf(instance->sent, field.name)))
      return value;
  }
  return std::nullopt;
}

Reply Act(Trial& trial, const InstancePtr& instance, const Action& action) {
  Call call = ActionCall(trial, instance, action);
  Reply reply = trial.Send(call);
  if (reply->answer != Answer::kForbidden ||
      !trial.KnownRecipe(instance->resource)->has_counterpart)
    return reply;
  call.identity = trial.CounterpartOf(instance->identity);
  return trial.Send(call);
}

}  // namespace gtest_mr::internal::explore
