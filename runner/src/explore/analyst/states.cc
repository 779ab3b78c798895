// States, and the operations that move between them.
#include <algorithm>

#include "explore/analyst/passes.h"
#include "explore/analyst/shapes.h"
#include "explore/analyst/state_rules.h"
#include "service/paths.h"
#include "gtest_mr/support/text.h"
#include "service/paths.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

void AddActions(StateMachine& machine, const Operation& operation,
                const std::string& shared_prose) {
  const Resource& resource = *machine.resource;
  const bool is_on_item = OutlineOf(operation.path) == resource.Kind();
  const std::string_view last = SegmentsOf(operation.path).back();
  const std::string verb = is_on_item ? Lowercase(operation.method) : AfterParameters(last);
  const Shape body = BodyShape(operation, resource.noun);
  for (const Field& field : body.fields) {
    const bool names_states = field.values.empty()
                                  ? field.name == machine.field
                                  : std::ranges::count(machine.states, field.values[0]) > 0;
    if (!names_states) continue;
    for (const Json& state : field.values.empty() ? machine.states : field.values) {
      Action action{Joined(WordsOf(verb + " " + state.Text()), "-"), &operation,
                    Json::Object().With(field.name, state), state};
      ReadSharedRules(action,
                      ProseOf(operation) + "\n\n" + field.description + "\n\n" + shared_prose,
                      machine.states);
      machine.actions.push_back(std::move(action));
    }
    return;
  }
  Action action{Joined(WordsOf(verb), "-"), &operation};
  if (!is_on_item) action.target = TargetOf(verb, operation, machine.states);
  ReadOwnRules(action, machine.states);
  if (action.forbidden.empty() && !action.target.IsNull())
    ReadSharedRules(action, shared_prose, machine.states);
  if (!action.target.IsNull() || !action.forbidden.empty() || action.has_field_rule)
    machine.actions.push_back(std::move(action));
}

}  // namespace

void FindStateMachines(Domain& domain) {
  for (const Resource& resource : domain.resources) {
    const auto state = std::ranges::find_if(resource.entity.fields, [](const Field& field) {
      return EndsWithWord(field.name, term::kStateFields) && field.values.size() > 1;
    });
    if (resource.create == nullptr || resource.read == nullptr ||
        state == resource.entity.fields.end())
      continue;
    StateMachine machine{&resource, state->name, state->values, {}};
    std::string prose = state->description + "\n\n" + resource.entity.schema->description;
    for (const openapi::Tag& tag : domain.document.tags) {
      if (std::ranges::count(resource.create->tags, tag.name) > 0)
        prose += "\n\n" + tag.description;
    }
    for (const Operation& operation : domain.document.operations) {
      const Role role = domain.RoleOf(operation);
      const bool is_on_it =
          LeadsThrough(operation.path, resource.item_path) &&
          ParametersOf(operation.path).size() == ParametersOf(resource.item_path).size();
      if (is_on_it && (role == Role::kOther || role == Role::kChange) &&
          !domain.excluded.contains(&operation)) {
        AddActions(machine, operation, prose);
      }
    }
    for (const Resource& child : domain.resources) {
      if (child.parent != &resource || child.create == nullptr || !child.is_stored) continue;
      Action gate{"add-" + Singular(child.noun), child.create};
      ReadOwnRules(gate, machine.states);
      if (!gate.forbidden.empty()) machine.gates.push_back(std::move(gate));
    }
    if (!machine.actions.empty()) domain.machines.push_back(std::move(machine));
  }
}

}  // namespace gtest_mr::internal::explore
