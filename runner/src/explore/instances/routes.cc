#include "explore/instances/routes.h"

#include "explore/instances/changing.h"
#include "explore/instances/making.h"
#include "explore/instances/readiness.h"
#include "explore/instances/reading.h"
#include "explore/instances/run_context.h"

namespace gtest_mr::internal::explore {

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
      WithFacts(trial, [&](Facts& facts) { return facts.routes[machine.resource]; });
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
  return WithFacts(trial, [&](Facts& facts) { return facts.routes[machine.resource] = routes; });
}

}  // namespace gtest_mr::internal::explore
