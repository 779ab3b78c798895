// States, and the operations that move between them.
#include "explore/analyst/passes.h"
#include "explore/analyst/state_rules.h"

namespace gtest_mr::internal::explore {
namespace {

void AddActions(StateMachine& machine, const Operation& operation,
                const std::string& shared_prose) {
  const Resource& resource = *machine.resource;
  const bool is_on_item = OutlineOf(operation.path) == resource.Kind();
  const std::string last = LastSegmentOf(operation.path);
  const std::string verb = is_on_item ? Lowercase(operation.method) : AfterParameters(last);
  const Shape body = BodyShape(operation, resource.noun);
  for (const Field& field : body.fields) {
    const bool names_states =
        field.values.empty() ? field.name == machine.field : IsIn(field.values[0], machine.states);
    if (!names_states) continue;
    for (const Json& state : field.values.empty() ? machine.states : field.values) {
      Action action{{},
                    Joined(WordsOf(verb + " " + state.Text()), "-"),
                    &operation,
                    Json::Object().With(field.name, state),
                    state};
      ReadSharedRules(action,
                      ProseOf(operation) + "\n\n" + field.description + "\n\n" + shared_prose,
                      machine.states);
      machine.actions.push_back(std::move(action));
    }
    return;
  }
  Action action{{}, Joined(WordsOf(verb), "-"), &operation};
  if (!is_on_item) action.target = TargetOf(verb, operation, machine.states);
  ReadOwnRules(action, machine.states);
  if (action.forbidden.empty() && !action.target.IsNull())
    ReadSharedRules(action, shared_prose, machine.states);
  if (!action.target.IsNull() || !action.forbidden.empty() || action.has_field_rule)
    machine.actions.push_back(std::move(action));
}

// A document may only describe the usual way, and not forbid the others.
void ReadForce(Action& action) {
  action.ConcludeIf(SaysAny(action.quote, term::kPlainRules), trait::kPlainRule, Source::kProse);
  action.ConcludeIf(SaysAny(action.quote, term::kRulesAgainstRepeats), trait::kForbidsRepeat,
                    Source::kProse);
  if (!action.has_field_rule) return;
  for (const Field& field : BodyShape(*action.operation, "").fields) {
    if (HasText(ProseOf(*action.operation), Ticked(field.name)))
      action.ruled_fields.push_back(field.name);
  }
}

// And not, say, of who is notified.
bool IsRuleOfCreate(const std::string& quote, const Resource& child) {
  const bool is_about_it = Mentions(quote, child.noun) || OpensWith(quote, term::kOnly) ||
                           HasWord(quote, term::kAboutAdding);
  return is_about_it && HasWord(quote, term::kRulesOfAdding);
}

}  // namespace

void FindStateMachines(Domain& domain, const Paths& paths) {
  for (Resource& resource : domain.resources) {
    const Field* const state = FindIf(resource.entity.fields, [](const Field& field) {
      return EndsWithWord(field.name, term::kStateFields) && field.values.size() > 1;
    });
    if (resource.create == nullptr || resource.read == nullptr || state == nullptr) continue;
    StateMachine machine{&resource, state->name, state->values, {}};
    std::string prose = state->description + "\n\n" + resource.entity.schema->description;
    for (const openapi::Tag* const tag : domain.tags_by_name.All(resource.create->tags))
      prose += "\n\n" + tag->description;
    for (const Operation* const write : paths.On(resource.item_path)) {
      if ((write->role == Role::kOther || write->role == Role::kChange) && !write->exclusion)
        AddActions(machine, *write, prose);
    }
    for (Action& action : machine.actions) ReadForce(action);
    for (const Resource* const child : resource.children) {
      if (child->create == nullptr || !child->is_stored) continue;
      Action gate{{}, "add-" + Singular(child->noun), child->create};
      ReadOwnRules(gate, machine.states);
      gate.ConcludeIf(IsRuleOfCreate(gate.quote, *child), trait::kPlainRule, Source::kProse);
      if (!gate.forbidden.empty()) machine.gates.push_back(std::move(gate));
    }
    if (!machine.actions.empty())
      resource.machine = &domain.machines.emplace_back(std::move(machine));
  }
}

}  // namespace gtest_mr::internal::explore
