// Nothing can be added below an instance in a state that the document closes to it.
#include <algorithm>

#include "explore/domain/values.h"
#include "explore/patterns/comparing.h"
#include "explore/instances/routes.h"
#include "gtest_mr/support/text.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {
namespace closed_parent {

void Propose(Proposals& proposals) {
  for (const StateMachine& machine : proposals.domain.machines) {
    for (const Action& gate : machine.gates) {
      proposals
          .On(*machine.resource, gate.name, "a forbidden " + Ticked(gate.name) + " is refused",
              {machine.resource->create, gate.operation, machine.resource->read},
              {{"action", gate.name}})
          .quote = gate.quote;
    }
  }
}

// And not, say, of who is notified.
bool IsRuleOfCreate(const std::string& quote, const Resource& child) {
  const bool is_about_it = Mentions(quote, child.noun) || Lowercase(quote).starts_with("only") ||
                           HasWord(quote,
                                   "add added create created post posted accept accepted allowed "
                                   "possible must cannot refused 409");
  return is_about_it && HasWord(quote, "only must cannot refused 409 not");
}

Judgement Run(Trial& trial) {
  const StateMachine& machine = *trial.domain.MachineOf(trial.resource());
  const Action& gate = *std::ranges::find(machine.gates, trial.BoundText("action"), &Action::name);
  const Resource& child = *trial.domain.CreatedBy(*gate.operation);
  std::size_t refusals = 0;
  bool works = false;
  std::optional<Judgement> failure;
  for (const auto& [state, route] : RoutesOf(trial, machine)) {
    const InstancePtr parent = Drive(trial, route);
    const Attempt attempt = TryMake(trial, child, {.parent = parent});
    const bool is_forbidden = Forbids(gate, ValueOf(*parent->seen, machine.field));
    works = works || (!is_forbidden && attempt.instance != nullptr);
    refusals += is_forbidden && attempt.reply->refused() ? 1U : 0U;
    if (!is_forbidden || attempt.instance == nullptr || failure) continue;
    failure = Fail(child.noun + " can be added while " + FieldIs(*parent->seen, machine.field))
                  .Showing("before", parent->seen.reply, FieldIs(*parent->seen, machine.field))
                  .Showing("create", attempt.reply)
                  .Since(StatusOf(attempt.reply), "IsRefused");
  }
  if (!works)
    return Inconclusive({Cause::kData, "none could be added in a state that the document allows"});
  if (failure)
    return IsRuleOfCreate(gate.quote, child)
               ? *failure
               : Ask(*failure,
                     "Should " + Ticked(gate.name) + " depend on " + Ticked(machine.field) + "?",
                     /*holds_if_yes=*/true);
  return refusals == 0 ? Withdraw("no state that could be reached forbids it")
                       : Pass("it was refused in " + Counted(refusals, "state"));
}

}  // namespace closed_parent
}  // namespace

extern const Pattern kClosedParent{"closed-parent", "states", closed_parent::Propose,
                                   closed_parent::Run};

}  // namespace gtest_mr::internal::explore
