#include "explore/instances/readiness.h"

#include "explore/instances/changing.h"
#include "explore/instances/cleanup.h"
#include "explore/instances/knowledge.h"
#include "explore/instances/making.h"
#include "explore/instances/reading.h"

namespace gtest_mr::internal::explore {

void Prepare(Trial& trial, const InstancePtr& instance, const Recipe& recipe) {
  const Resource& resource = *instance->resource;
  const auto steps = recipe.preparations.find(resource.name);
  if (steps == recipe.preparations.end() || !instance->is_own) return;
  Furnish(trial, instance);
  const StateMachine* const machine = resource.machine;
  for (const Json& step : steps->second) {
    if (step.IsObject() && !step.empty()) {
      const Operation* const update = resource.UpdateWith((*step.Members().begin()).key);
      if (trial.Allows(update)) Update(trial, instance, *update, step);
    } else if (machine != nullptr) {
      const Action* const action = FindBy(machine->actions, step.Text(), &Action::name);
      if (action != nullptr && trial.Allows(action->operation)) Act(trial, instance, *action);
    }
    Reread(trial, instance);
  }
}

void Release(Trial& trial, const InstancePtr& instance) {
  if (trial.Allows(instance->resource->remove)) {
    Delete(trial, instance);
  } else if (const StateMachine* const machine = instance->resource->machine) {
    const auto ending = std::ranges::find_if(machine->actions, [&](const Action& action) {
      return trial.domain.NameIs(action.target.Text(), trait::kAbandoned);
    });
    if (ending != machine->actions.end() && instance->is_own) Act(trial, instance, *ending);
  }
}

void Furnish(Trial& trial, const InstancePtr& instance) {
  for (const Resource* const each : instance->resource->children) {
    const Resource& child = *each;
    if (!child.is_stored || !trial.Allows(child.create) || IsIn(&child, trial.in_the_making) ||
        !child.Is(trait::kNeededFirst))
      continue;
    try {
      trial.TryCreate(child, {.identity = instance->identity, .parent = instance});
    } catch (const Undecided& undecided) {
      if (undecided.cause == Cause::kEnvironment) throw;
    }
    Reread(trial, instance);
  }
}

InstancePtr Drive(Trial& trial, const Route& route) {
  InstancePtr instance = Make(trial, trial.resource());
  Furnish(trial, instance);
  for (const Action* const action : route) {
    Act(trial, instance, *action);
    Reread(trial, instance);
  }
  return instance;
}

std::map<Json, Route> RoutesOf(Trial& trial, const StateMachine& machine) {
  std::map<Json, Route> routes =
      trial.knowledge.With([&](Facts& facts) { return facts.routes[machine.resource]; });
  if (!routes.empty()) return routes;
  std::deque<Json> open = {ValueOf(*Drive(trial, {})->seen, machine.field)};
  routes[open.front()] = {};
  for (; !open.empty(); open.pop_front()) {
    for (const Action& action : machine.actions) {
      if (action.target.IsNull() || routes.contains(action.target) || Forbids(action, open.front()))
        continue;
      Route route = routes[open.front()];
      route.push_back(&action);
      const Json state = ValueOf(*Drive(trial, route)->seen, machine.field);
      if (routes.emplace(state, route).second) open.push_back(state);
    }
  }
  return trial.knowledge.With(
      [&](Facts& facts) { return facts.routes[machine.resource] = routes; });
}

}  // namespace gtest_mr::internal::explore
