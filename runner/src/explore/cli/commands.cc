#include "explore/cli/commands.h"

#include "explore/analyst/analyst.h"
#include "explore/analyst/facts.h"
#include "explore/cli/runs.h"
#include "explore/cli/terminal.h"
#include "explore/config/domain_file.h"
#include "explore/state/decisions.h"
#include "explore/state/gate.h"
#include "explore/state/recall.h"
#include "explore/state/remember.h"
#include "gtest_mr/http/masked_json.h"
#include "gtest_mr/support/error.h"

namespace gtest_mr::internal::explore {
namespace {

// Each is a failure that the gate does not check, such as one user reading another's records.
void WarnOfOpenQuestions(const StoredState& stored, Exploration& exploration) {
  std::vector<Matter> open = WithLikeQuestionsJoined(WaitingMatters(stored));
  std::erase_if(open, [](const Matter& matter) { return !matter.is_question(); });
  if (open.empty()) return;
  exploration.warnings.push_back(
      "the gate leaves out " + Counted(open.size(), "question") +
      " until gtest-mr review has an answer, such as: " + QuestionOf(open[0]));
}

int Gate(const Domain& domain, const Invocation& invocation, const StoredState& stored,
         RunPlan plan) {
  Exploration exploration;
  {
    ProgressLine line;
    plan.show_progress = [&](const Progress& progress) { line.Show(progress); };
    exploration = Enforce(domain, invocation.settings, *invocation.protocol, stored,
                          std::move(plan), CatchInterruptions());
  }
  if (invocation.command == "run") WarnOfOpenQuestions(stored, exploration);
  return Report(domain, invocation, exploration);
}

}  // namespace

StoredState RequireState(const std::string& folder) {
  StoredState stored = LoadState(folder);
  if (stored.entries.empty())
    throw Error(folder +
                " holds no relations; run gtest-mr explore first, or give its folder with --state");
  return stored;
}

const Entry& FindingNamed(StoredState& stored, const Invocation& invocation) {
  if (invocation.operand.empty())
    throw Error(invocation.command +
                " needs the id of a finding; gtest-mr review --list shows them");
  const std::vector<Entry*> entries = stored.Named(invocation.operand);
  if (entries.empty())
    throw Error(invocation.settings.state + " has no finding or relation " +
                Brief(invocation.operand) + "; see gtest-mr review --list");
  return *entries[0];
}

int PlanCommand(Invocation& invocation) {
  Settings& settings = invocation.settings;
  DomainFile file(settings);
  settings.corrections = file.corrections();
  const auto domain = UnderstandAsCorrected(invocation, invocation.operand);
  Exploration plan = PlanFor(*domain, settings);
  if (!settings.domain_file.empty()) {
    Settings plain = settings;
    plain.corrections = {};
    file.Replace("inferred", settings.corrections.facts.empty()
                                 ? FactsOf(*domain)
                                 : FactsOf(*Analyse(MakeProtocol(plain)->Describe(), plain)));
    file.Save();
  }
  return Report(*domain, invocation, plan);
}

int ExploreCommand(Invocation& invocation) {
  const auto domain = Understand(invocation, invocation.operand);
  Exploration exploration = ExploreAndRemember(*domain, invocation);
  return Report(*domain, invocation, exploration);
}

int RunCommand(Invocation& invocation) {
  Settings& settings = invocation.settings;
  const StoredState stored = RequireState(settings.state);
  if (!invocation.operand.empty()) settings.spec = invocation.operand;
  const auto domain = Understand(invocation, UsualSpec(stored, settings));
  RunPlan plan;
  for (const Entry* const entry : GateEntries(stored)) {
    const bool is_left_out =
        std::ranges::any_of(entry->hypothesis.operations, [&](const std::string& name) {
          const Operation* const operation = domain->FindOperation(name);
          return operation != nullptr && operation->exclusion &&
                 operation->exclusion->source == Source::kUser;
        });
    if (!is_left_out) plan.hypotheses.push_back(Enforced(*entry));
  }
  KeepSelected(settings, plan.hypotheses);
  if (plan.hypotheses.empty())
    throw Error(settings.state + " has no established relation in scope; see gtest-mr review");
  return Gate(*domain, invocation, stored, std::move(plan));
}

int ReplayCommand(Invocation& invocation) {
  StoredState stored = RequireState(invocation.settings.state);
  const Entry& entry = FindingNamed(stored, invocation);
  if (const auto spec = invocation.own_flags.find("spec"); spec != invocation.own_flags.end())
    invocation.settings.spec = spec->second;
  const auto domain = Understand(invocation, UsualSpec(stored, invocation.settings));
  Hypothesis hypothesis = Enforced(entry);
  hypothesis.bindings =
      Merged(hypothesis.bindings,
             hypothesis.origin == Origin::kModel ? entry.focus : UnmaskedJson(entry.focus));
  // A few plain items may have shown the fault only beside the others that the run had made.
  hypothesis.bindings.Erase("items");
  hypothesis.finding.clear();
  invocation.settings.only.clear();
  // It is to show the fault, even a known one.
  stored.entries.clear();
  return Gate(*domain, invocation, stored, {{hypothesis}});
}

}  // namespace gtest_mr::internal::explore
