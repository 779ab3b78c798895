#include "explore/verifier/remedies.h"

namespace gtest_mr::internal::explore {
namespace {

// For the field that the service named in its last refusal, if it named one.
std::optional<Remedy> RemedyForRefusal(const Trial& trial) {
  const auto last =
      std::find_if(trial.transcript.rbegin(), trial.transcript.rend(),
                   [](const Reply& reply) { return reply->answer == Answer::kInvalid; });
  if (last == trial.transcript.rend()) return std::nullopt;
  const Operation& operation = *(*last)->call.operation;
  const Complaint complaint = trial.domain.reader->ComplaintIn(**last);
  const auto is_named = [&](const Field& field) { return complaint.Names(field.name); };
  if (const Field* const field = FindIf(operation.input.fields, is_named))
    return Remedy(remedy::kGiveValuesToUpdate, operation.Name() + " " + field->name);
  if (const Argument* const argument = FindIf(operation.arguments, is_named))
    return Remedy(remedy::kGiveValue, operation.Name() + " " + argument->name);
  return std::nullopt;
}

// The field that the relation filters by, if a create can set it; or empty.
std::string VariedField(const Trial& trial, const List& list) {
  const Filter* const filter =
      FindBy(list.filters, list.Find(trial.BoundText("parameter")), &Filter::parameter);
  return filter != nullptr && list.resource != nullptr &&
                 list.resource->body.Find(filter->field) != nullptr
             ? filter->field
             : "";
}

}  // namespace

void AimRemedy(const Trial& trial, Remedy& remedy) {
  const List* const list = trial.domain.FindList(trial.BoundText("list"));
  if (remedy == remedy::kGiveAcceptedValues && !remedy.is_for_making())
    remedy = RemedyForRefusal(trial).value_or(remedy);
  if (remedy == remedy::kVaryData && list != nullptr)
    remedy = {remedy::kVaryData, VariedField(trial, *list)};
  const Resource* const resource = trial.domain.ResourceIn(trial.hypothesis().bindings);
  remedy.For(resource == nullptr ? "" : resource->name,
             list == nullptr ? "" : list->operation->Name());
}

}  // namespace gtest_mr::internal::explore
