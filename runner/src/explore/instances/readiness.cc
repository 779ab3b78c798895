#include "explore/instances/readiness.h"

#include <algorithm>

#include "explore/analyst/shapes.h"
#include "explore/instances/cleanup.h"
#include "explore/instances/instances.h"
#include "explore/domain/values.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostPreparations = 6;

bool EndsItsLife(const Action& action) {
  return HasWord(action.target.Text(),
                 "cancelled canceled rejected declined archived deleted void voided expired failed "
                 "withdrawn draft");
}

const Operation* UpdateWith(const Resource& resource, const std::string& field) {
  const auto found = std::ranges::find_if(resource.updates, [&](const Operation* update) {
    return UpdateShape(*update, resource).Find(field) != nullptr;
  });
  return found == resource.updates.end() ? nullptr : *found;
}

// One step further each time, along the actions that the document allows.
void AddRoutes(const StateMachine& machine, std::vector<Json>& preparations) {
  std::vector<std::pair<Json, Json>> routes = {{machine.states[0], Json::Array()}};
  for (std::size_t at = 0; at < routes.size(); ++at) {
    for (const Action& action : machine.actions) {
      const auto [state, steps] = routes[at];
      const bool is_known =
          std::ranges::count(routes, action.target, &std::pair<Json, Json>::first) > 0;
      if (action.target.IsNull() || is_known || EndsItsLife(action) || Forbids(action, state))
        continue;
      routes.emplace_back(action.target, steps);
      routes.back().second.Append(action.name);
      preparations.push_back(routes.back().second);
    }
  }
}

}  // namespace

std::vector<Json> PreparationsOf(const Domain& domain, const Resource& resource) {
  std::vector<Json> preparations;
  for (const Field& field : resource.entity.fields) {
    const bool opens_it =
        field.IsFlag() &&
        HasWord(field.name, "published active enabled open available approved listed public live");
    if (opens_it && UpdateWith(resource, field.name) != nullptr)
      preparations.push_back(Json::Array({Json::Object().With(field.name, true)}));
  }
  if (const StateMachine* const machine = domain.MachineOf(resource))
    AddRoutes(*machine, preparations);
  preparations.resize(std::min(preparations.size(), kMostPreparations));
  return preparations;
}

void Prepare(Trial& trial, const InstancePtr& instance, const Recipe& recipe) {
  const Resource& resource = *instance->resource;
  const auto steps = recipe.preparations.find(resource.name);
  if (steps == recipe.preparations.end() || !instance->is_own) return;
  Furnish(trial, instance);
  const StateMachine* const machine = trial.domain.MachineOf(resource);
  for (const Json& step : steps->second) {
    if (step.IsObject() && !step.empty()) {
      const Operation* const update = UpdateWith(resource, (*step.Members().begin()).key);
      if (trial.executor.Allows(update)) Update(trial, instance, *update, step);
    } else if (machine != nullptr) {
      const auto action = std::ranges::find(machine->actions, step.Text(), &Action::name);
      if (action != machine->actions.end() && trial.executor.Allows(action->operation))
        Act(trial, instance, *action);
    }
    Reread(trial, instance);
  }
}

void Release(Trial& trial, const InstancePtr& instance) {
  if (trial.executor.Allows(instance->resource->remove)) {
    Delete(trial, instance);
  } else if (const StateMachine* const machine = trial.domain.MachineOf(*instance->resource)) {
    const auto ending = std::ranges::find_if(machine->actions, EndsItsLife);
    if (ending != machine->actions.end() && instance->is_own) Act(trial, instance, *ending);
  }
}

void Furnish(Trial& trial, const InstancePtr& instance) {
  for (const Resource& child : trial.domain.resources) {
    if (child.parent != instance->resource || !child.is_stored ||
        !trial.executor.Allows(child.create) ||
        std::ranges::count(trial.in_the_making, &child) > 0 || !IsNeededFirst(trial.domain, child))
      continue;
    try {
      TryMake(trial, child, {.identity = instance->identity, .parent = instance});
    } catch (const Undecided& undecided) {
      if (undecided.cause == Cause::kEnvironment) throw;
    }
    Reread(trial, instance);
  }
}

bool IsNeededFirst(const Domain& domain, const Resource& child) {
  const Pricing* const pricing = domain.PricingOf(*child.parent);
  if (pricing != nullptr && pricing->line_resource == &child) return true;
  const StateMachine* const machine = domain.MachineOf(*child.parent);
  return machine != nullptr && std::ranges::any_of(machine->actions, [&](const Action& action) {
           std::string prose = ProseOf(*action.operation);
           for (const openapi::Response& response : action.operation->responses)
             prose += "\n\n" + response.description;
           return std::ranges::any_of(SentencesOf(prose), [&](const std::string& sentence) {
             return Mentions(sentence, child.noun) &&
                    SaysAny(sentence, "at least|has no|with no|without|empty|need|require");
           });
         });
}

}  // namespace gtest_mr::internal::explore
