#include "explore/instances/readiness.h"

#include "explore/instances/changing.h"
#include "explore/instances/cleanup.h"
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
      const auto action = std::ranges::find(machine->actions, step.Text(), &Action::name);
      if (action != machine->actions.end() && trial.Allows(action->operation))
        Act(trial, instance, *action);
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

}  // namespace gtest_mr::internal::explore
