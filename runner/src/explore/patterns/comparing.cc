#include "explore/patterns/comparing.h"

#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/analyst/server_fields.h"
#include "explore/verifier/agreement.h"
#include "explore/crafter/fields.h"
#include "explore/crafter/scalars.h"
#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/json/differences.h"

namespace gtest_mr::internal::explore {
namespace {

// Within an object, such as the owner, only the members that say which one it is.
bool DiffersInSubstance(const Trial& trial, const Json& before, const Json& after) {
  const std::vector<matching::JsonDifference> differences =
      matching::JsonDifferences(after, before);
  if (before.IsObject() && after.IsObject() && !IdFieldOf(before, "").empty())
    return !IsSameInstance(before, after, "");
  if (before.IsArray() && after.IsArray() && std::ranges::is_permutation(before, after))
    return false;
  return !(IsBlank(before) && IsBlank(after)) &&
         std::ranges::any_of(differences, [&](const matching::JsonDifference& difference) {
           const std::string name = difference.pointer.substr(difference.pointer.rfind('/') + 1);
           const bool is_same_time =
               difference.actual != nullptr && difference.expected != nullptr &&
               InstantOf(*difference.actual) && InstantOf(*difference.expected) &&
               std::abs(*InstantOf(*difference.actual) - *InstantOf(*difference.expected)) < 1;
           return !is_same_time && !IsBookkeeping(name) && !IsIgnored(trial, name);
         });
}

}  // namespace

std::optional<Judgement> Examined(const Trial& trial, const Judgement& failure,
                                  const std::function<std::optional<Judgement>()>& control) {
  try {
    return control();
  } catch (const Undecided& undecided) {
    if (trial.is_fresh() || undecided.cause != Cause::kEnvironment) throw;
    return failure;
  }
}

bool IsIgnored(const Trial& trial, const std::string& field) {
  return IsSecretName(field) ||
         std::ranges::any_of(trial.settings.ignored_fields,
                             [&](const std::string& glob) { return FitsGlob(field, glob); });
}

bool IsBookkeeping(const std::string& field) {
  return HasWord(
      field,
      "version revision rev etag updated modified changed edited accessed history generation");
}

std::set<std::string> VolatileFields(Trial& trial, const InstancePtr& instance) {
  const Json first = Flattened(*Reread(trial, instance));
  const Json second = Flattened(*Reread(trial, instance));
  std::set<std::string> fields;
  for (const auto& [name, value] : second.Members()) {
    if (value == ValueOf(first, name) || IsWrittenByRun(*instance, name)) continue;
    fields.insert(name);
    trial.knowledge.With([&, &name = name](Facts& facts) {
      facts.volatile_fields.insert(instance->resource->name + ": " + name);
    });
  }
  return fields;
}

Words ChangedFields(const Trial& trial, const Json& before, const Json& after,
                    const std::set<std::string>& skipped) {
  Words changed;
  const Json both = Merged(Flattened(before), Flattened(after));
  for (const auto& member : both.Members()) {
    const std::string& name = member.key;
    if (skipped.contains(name) || IsBookkeeping(name) || IsIgnored(trial, name)) continue;
    if (DiffersInSubstance(trial, ValueOf(before, name), ValueOf(after, name)))
      changed.push_back(name);
  }
  return changed;
}

bool IsKept(Trial& trial, const Field& field, const Json& sent, const View& view) {
  if (IsIgnored(trial, field.name)) return true;
  const Agreement agreement = Agree(field, sent, ValueOf(*view, field.name));
  if (agreement.holds && !agreement.normaliser.empty())
    trial.Refined(Ticked(field.name) + " " + agreement.normaliser);
  return agreement.holds;
}

bool IsSetByServer(Trial& trial, const Field& field, const View& view) {
  if (!MayBeServersValue(field, ValueOf(*view, field.name))) return false;
  trial.Refined(Ticked(field.name) + " is set by the server");
  return true;
}

bool IsWrittenByRun(const Instance& instance, const std::string& name) {
  const Field* const field = instance.resource->body.Find(name);
  return instance.sent.Has(name) && (field == nullptr || field->setter == Setter::kClient);
}

bool MayBeCode(const Domain& domain, const Field& field, const Json& sent, const Json& got) {
  // The crafter made up the key of a map, which may take only certain ones.
  if (sent.IsObject() && sent.size() == 1 && sent.Has("mr") && IsBlank(got))
    return !HasWord(field.name,
                    "label tag metadata meta attribute annotation custom extra data property");
  const bool is_text =
      field.IsList() ? field.values.empty() && sent.IsArray() && !sent.empty() && sent[0].IsString()
                     : field.IsText() || field.schema->format == "duration";
  const bool is_cut = got.IsString() && sent.Text().starts_with(got.AsString());
  const bool names_instances = EndsWithWord(field.name, "user username login") ||
                            std::ranges::any_of(domain.resources, [&](const Resource& resource) {
                              return EndsWithWord(field.name, StemOf(resource.noun));
                            });
  const bool is_known = HasSyntax(field) || std::ranges::count(field.schema->examples, sent) > 0;
  const Reference reference = ReferenceOf(domain, nullptr, field);
  const bool is_other_id =
      reference.resource != nullptr && !reference.is_weak && NumberOf(sent) && NumberOf(got);
  return is_text && !IsFreeText(field) && !is_known && !is_cut && !is_other_id &&
         (names_instances || (!IsBlank(got) && !EndsWithWord(field.name, "tag keyword label")));
}

std::string FieldIs(const Json& entity, const std::string& field) {
  const Json* const value = FieldOf(entity, field);
  return Ticked(field) + " is " + (value == nullptr ? "absent" : Brief(*value));
}

std::vector<Field> QuietFields(const Domain& domain, const Resource& resource,
                               const Operation& update) {
  std::vector<Field> fields = WritableFields(domain, resource, update);
  std::erase_if(fields, [&](const Field& field) {
    const Reference reference = ReferenceOf(domain, &resource, field);
    const bool is_plain_number = field.IsNumber() && field.values.empty() && !field.IsEpoch();
    return reference.is_strong() || (!field.IsText() && !is_plain_number);
  });
  const Field* const label = LabelOf(domain, resource);
  std::ranges::stable_sort(fields, {}, [&](const Field& field) {
    if (field.setter != Setter::kClient) return 4;
    return label != nullptr && field.name == label->name ? 2
           : IsFreeText(field)                           ? 0
           : field.IsNumber()                            ? 1
                                                         : 3;
  });
  return fields;
}

Json ChangeOf(Trial& trial, const InstancePtr& instance, const Operation& update, const Field& field) {
  const std::optional<Json> value = OtherValue(trial, instance, update, field);
  if (!value) throw Undecided{Cause::kData, Ticked(field.name) + " has only one value"};
  return Json::Object().With(field.name, *value);
}

Field ChangeableField(Trial& trial, const InstancePtr& instance, const Operation& update) {
  Undecided failure{Cause::kData,
                    update.Name() + " keeps no change to a field of text or a number"};
  for (const Field& field : QuietFields(trial.domain, *instance->resource, update)) {
    const Json change = ChangeOf(trial, instance, update, field);
    const Reply reply = Update(trial, instance, update, change);
    if (!reply->ok()) failure = Refusal(*reply);
    if (reply->ok() &&
        Agree(field, change[field.name], ValueOf(*Reread(trial, instance), field.name)).holds)
      return field;
  }
  throw Undecided(failure);
}

}  // namespace gtest_mr::internal::explore
