// The calls on instances that exist, and the values that change them.
#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/analyst/shapes.h"
#include "explore/instances/creating.h"
#include "explore/crafter/fields.h"
#include "explore/instances/id_flow.h"
#include "explore/instances/keys.h"
#include "explore/instances/recipes.h"
#include "explore/crafter/scalars.h"
#include "explore/instances/users.h"
#include "service/paths.h"
#include "explore/domain/values.h"
#include "gtest_mr/json/pointer.h"
#include "service/entities.h"
#include "service/preconditions.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

// What the instance has under the field's name, if the field could take it.
std::optional<Json> CurrentValue(Trial& trial, const InstancePtr& instance, const Field& field) {
  if (instance == nullptr) return std::nullopt;
  const Json* const seen = instance->seen ? FieldOf(*instance->seen, field.name) : nullptr;
  const bool is_stamp = HasWord(field.name, "version revision sha");
  if (instance->sent.Has(field.name) && !is_stamp) return instance->sent[field.name];
  if (seen != nullptr && !seen->IsNull() && Fits(trial, *field.schema, *seen)) return *seen;
  return std::nullopt;
}

Json RequiredValue(Trial& trial, Draft& draft, const Operation& operation, const InstancePtr& instance,
                   const openapi::Parameter& parameter) {
  if (const Json* const fixed = FixedValue(trial.settings, operation, parameter.name))
    return *fixed;
  const bool is_in_path = parameter.in == openapi::In::kPath;
  if (is_in_path && IsUserParameter(trial.domain, operation.path, parameter.name)) {
    const Schema& schema = Concrete(parameter.schema);
    const bool wants_id = EndsWithWord(parameter.name, "id") || !schema.Allows(Schema::kString) ||
                          (HasWord(parameter.description, "id") &&
                           !HasWord(parameter.description, "name username login"));
    Json key = UserKey(trial, trial.owner(), wants_id ? "" : "login");
    return wants_id || Fits(trial, schema, key) ? key : UserKey(trial, trial.owner(), "");
  }
  if (EqualsIgnoringCase(parameter.name, "If-Match")) {
    const std::string* const tag = instance != nullptr && instance->seen
                                       ? instance->seen.reply->exchange.response.headers.Find("ETag")
                                       : nullptr;
    return tag == nullptr ? "*" : StrongTag(*tag);
  }
  const Field field =
      FieldFrom(parameter.name, parameter.schema, /*required=*/true, parameter.description);
  if (!is_in_path && HasWord(parameter.name, "version revision rev sha")) {
    if (std::optional<Json> stamp = CurrentValue(trial, instance, field)) return *stamp;
  }
  if (!parameter.examples.empty() && !HasWord(parameter.name, "idempotency request"))
    return parameter.examples[0];
  if (field.default_value) return *field.default_value;
  if (is_in_path && field.values.empty() && field.schema->examples.empty()) {
    throw Undecided{Cause::kData,
                    "no value is known for {" + parameter.name + "} in " + operation.path,
                    "give it under `values` in the config"};
  }
  return is_in_path && field.values.empty() ? field.schema->examples[0] : draft.ValueFor(field);
}

// Only a member that is there can be replaced.
Json JsonPatchFor(const InstancePtr& instance, const Json& changes) {
  Json steps = Json::Array();
  for (const auto& [name, value] : changes.Members()) {
    const bool is_there =
        instance == nullptr || !instance->seen || FieldOf(*instance->seen, name) != nullptr;
    steps.Append(
        {{"op", is_there ? "replace" : "add"}, {"path", PointerStep(name)}, {"value", value}});
  }
  return steps;
}

Json BodyOn(Trial& trial, const Operation& operation, const InstancePtr& instance, const Json& changes,
            bool is_whole) {
  if (TakesJsonPatch(operation)) return JsonPatchFor(instance, changes);
  const Resource* const resource = instance == nullptr ? nullptr : instance->resource;
  const Shape shape = BodyShape(operation, resource == nullptr ? "" : resource->noun);
  const std::shared_ptr<const Recipe> recipe = KnownRecipe(trial, resource);
  Draft draft(trial, operation, resource, instance, *recipe,
              instance == nullptr ? trial.owner() : instance->identity, kPlain);
  Json fields = Json::Object();
  for (const Field& field : shape.fields) {
    if (changes.Has(field.name)) continue;
    const bool is_its_id =
        resource != nullptr && IsOwnIdName(field.name, resource->noun) && !instance->address.empty();
    if (is_its_id && (field.required || !LeadsThrough(operation.path, resource->item_path))) {
      fields[field.name] = instance->address.back();
    } else if (field.required || (is_whole && instance->sent.Has(field.name))) {
      const std::optional<Json> current = CurrentValue(trial, instance, field);
      fields[field.name] = current ? *current : draft.ValueFor(field);
    }
  }
  Json body = draft.Wrapped(shape, Merged(std::move(fields), changes));
  // As in JSON:API, where the id stands beside the attributes.
  if (shape.envelope.ends_with("/attributes") && instance != nullptr && !instance->address.empty()) {
    body.SetAt(WithoutLastSegment(shape.envelope) + "/id", instance->address.back().Text());
  }
  return body;
}

// Some updates take only the fields that a parameter names.
void NameInMask(const Json& changes, Call& call) {
  Words names;
  for (const auto& change : changes.Members()) names.push_back(change.key);
  for (const openapi::Parameter& parameter : call.operation->parameters) {
    if (names.empty() || !SaysAny(parameter.name, "update mask|field mask")) continue;
    call.parameters[parameter.name] =
        Concrete(parameter.schema).Is(Schema::kArray) ? Json(names) : Json(Joined(names, ","));
  }
}

// Moved outwards, so that a start stays before its end.
Json MovedTime(const Field& field, const Json& current) {
  const bool is_date = current.IsString() && current.Text().size() == 10;
  const bool is_start = HasWord(field.name, "start from begin in");
  const std::int64_t step =
      is_date || !(is_start || HasWord(field.name, "end to until out")) ? kDay : kHour;
  return TimeAfter(field, current, is_start ? -step : step);
}

}  // namespace

Call CallOn(Trial& trial, const Operation& operation, const InstancePtr& instance, Json parameters) {
  Call call{&operation, instance == nullptr ? trial.owner() : instance->identity, std::move(parameters)};
  if (instance != nullptr && instance->resource->remove == &operation) instance->may_be_gone = true;
  const std::vector<std::string> names = ParametersOf(operation.path);
  for (InstancePtr each = instance; each != nullptr; each = each->parent) {
    const std::size_t shared =
        std::min(SharedParameters(operation.path, each->resource->item_path), each->address.size());
    for (std::size_t at = 0; at < shared; ++at) {
      if (!call.parameters.Has(names[at])) call.parameters[names[at]] = each->address[at];
    }
  }
  const Recipe none;
  for (const openapi::Parameter& parameter : operation.parameters) {
    const bool is_fixed = FixedValue(trial.settings, operation, parameter.name) != nullptr;
    const bool is_credential = trial.settings.http.headers.Find(parameter.name) != nullptr ||
                               EqualsIgnoringCase(parameter.name, "Authorization");
    if ((!parameter.required && !is_fixed) || is_credential || call.parameters.Has(parameter.name))
      continue;
    Draft draft(trial, operation, nullptr, instance, none, call.identity, kPlain);
    call.parameters[parameter.name] = RequiredValue(trial, draft, operation, instance, parameter);
  }
  if (operation.method == "DELETE" && operation.body && operation.body->required) {
    call.body = BodyOn(trial, operation, instance, Json::Object(), /*is_whole=*/false);
  }
  return call;
}

bool IsPartial(const Operation& update) {
  const std::string said = SentenceSaying(ProseOf(update),
                                          "partial|partially|only the field|given field|left "
                                          "unchanged|leave out|left out|omit|omitted");
  return update.method == "PATCH" ||
         (!said.empty() &&
          !HasWord(said, "default reset cleared removed null replace replaces not"));
}

Call UpdateCall(Trial& trial, const InstancePtr& instance, const Operation& update, const Json& changes) {
  Call call = CallOn(trial, update, instance);
  call.body = BodyOn(trial, update, instance, changes, !IsPartial(update));
  NameInMask(changes, call);
  return call;
}

Reply Update(Trial& trial, const InstancePtr& instance, const Operation& update, const Json& changes,
             bool is_valid) {
  Call call = UpdateCall(trial, instance, update, changes);
  call.is_valid = is_valid;
  instance->was_changed = true;
  Reply reply = trial.Send(call);
  if (is_valid) CountAcceptance(trial, reply->ok());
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

std::vector<Field> WritableFields(const Domain& domain, const Resource& resource,
                                  const Operation& update) {
  std::vector<Field> fields = UpdateShape(update, resource).fields;
  for (Field& field : fields) {
    const Field* const shown = resource.entity.Find(field.name);
    if (field.values.empty() && shown != nullptr && shown->schema->types == field.schema->types)
      field.values = shown->values;
  }
  const StateMachine* const machine = domain.MachineOf(resource);
  std::erase_if(fields, [&](const Field& field) {
    const Reference reference = ReferenceOf(domain, &resource, field);
    const bool is_guarded = machine != nullptr && field.name == machine->field &&
                            std::ranges::any_of(machine->actions, [&](const Action& action) {
                              return action.operation == &update && !action.forbidden.empty();
                            });
    return !resource.Shows(field) || IsRisky(domain, resource, field) || is_guarded ||
           (reference.is_user && !reference.is_weak) ||
           (resource.entity.Find(field.name) == nullptr &&
            resource.body.Find(field.name) == nullptr) ||
           SaysAny(field.description, "immutable|cannot be changed|ignored|read only");
  });
  return fields;
}

std::optional<Json> OtherValue(Trial& trial, const InstancePtr& instance, const Operation& update,
                               const Field& field) {
  const Json current = ValueOf(*instance->seen, field.name);
  if (field.IsEpoch() ? ValueOf(instance->sent, field.name).IsInt()
                      : field.IsTime() && InstantOf(ValueOf(instance->sent, field.name))) {
    return MovedTime(field, instance->sent[field.name]);
  }
  const std::shared_ptr<const Recipe> recipe = KnownRecipe(trial, instance->resource);
  if (field.IsList() && MayBeId(field) && recipe->refused.contains(field.name)) return std::nullopt;
  constexpr int kVariants = 8;
  const int first = static_cast<int>(trial.random.Below(kVariants));
  for (int step = 0; step < kVariants; ++step) {
    Draft draft(trial, update, instance->resource, instance, *recipe, instance->identity,
                (first + step) % kVariants);
    Json value = draft.ValueFor(field);
    if (value != current && IsTakenKey(trial, *instance->resource, field, value))
      value = FreeValue(trial, *instance->resource, field, value).value_or(Json());
    if (value != current && !value.IsNull() &&
        (field.IsChoice() || value != ValueOf(instance->sent, field.name)))
      return value;
  }
  return std::nullopt;
}

Call ActionCall(Trial& trial, const InstancePtr& instance, const Action& action) {
  const Operation& operation = *action.operation;
  Call call = CallOn(trial, operation, instance);
  const bool is_update = std::ranges::count(instance->resource->updates, &operation) > 0;
  if (operation.body)
    call.body = BodyOn(trial, operation, instance, action.fields, is_update && !IsPartial(operation));
  NameInMask(action.fields, call);
  return call;
}

Reply Act(Trial& trial, const InstancePtr& instance, const Action& action) {
  Call call = ActionCall(trial, instance, action);
  Reply reply = trial.Send(call);
  if (reply->status() != 403 || !KnownRecipe(trial, instance->resource)->has_counterpart) return reply;
  call.identity = CounterpartOf(trial, instance->identity);
  return trial.Send(call);
}

}  // namespace gtest_mr::internal::explore
