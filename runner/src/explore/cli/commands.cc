#include "explore/cli/commands.h"

#include <array>
#include <filesystem>
#include <iostream>

#include "explore/analyst/analyst.h"
#include "explore/cli/replay_flags.h"
#include "explore/cli/terminal.h"
#include "explore/config/user_relations.h"
#include "explore/llm/counsel.h"
#include "explore/loop/workers.h"
#include "explore/reports/console.h"
#include "explore/reports/files.h"
#include "explore/state/gate.h"
#include "explore/state/recall.h"
#include "explore/state/remember.h"
#include "gtest_mr/http/masked_json.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostWarningsShown = 10;

struct ReportFile {
  std::string Settings::*path;
  std::string (*write)(const Subject&);
  const char* what;
};

constexpr std::array kReportFiles = {ReportFile{&Settings::json, JsonReport, "JSON report"},
                                     ReportFile{&Settings::junit, JUnitReport, "JUnit report"},
                                     ReportFile{&Settings::html, HtmlReport, "HTML report"},
                                     ReportFile{&Settings::har, HarReport, "HAR file"}};

std::unique_ptr<const Domain> Understand(Invocation& invocation, const std::string& spec) {
  Settings& settings = invocation.settings;
  if (!spec.empty()) settings.spec = spec;
  if (settings.spec.empty())
    throw Error(invocation.command + " needs the OpenAPI document; give its path or URL");
  invocation.protocol = MakeProtocol(settings);
  auto domain = Analyse(invocation.protocol->Describe(), settings);
  if (invocation.command != "plan") settings.http.url = domain->document.BaseUrl(settings.http.url);
  // A bad path shows before the run, and a run that is killed leaves no green report of an earlier
  // one.
  Exploration unfinished{invocation.command};
  unfinished.problem = "the run did not finish";
  for (const ReportFile& file : kReportFiles) {
    const std::string& path = settings.*file.path;
    std::error_code ignored;
    const bool is_stream = std::filesystem::exists(path, ignored) &&
                           !std::filesystem::is_regular_file(path, ignored) &&
                           !std::filesystem::is_directory(path, ignored);
    if (!path.empty() && !is_stream)
      WriteFileAtomically(path, file.write({*domain, settings, *invocation.protocol, unfinished}),
                          file.what);
  }
  return domain;
}

int Report(const Domain& domain, const Invocation& invocation, Exploration& exploration) {
  const Settings& settings = invocation.settings;
  Words& warnings = exploration.warnings;
  warnings.insert(warnings.end(), domain.document.warnings.begin(), domain.document.warnings.end());
  for (std::size_t at = 0; at < std::min(warnings.size(), kMostWarningsShown); ++at)
    Say("warning: " + warnings[at]);
  if (warnings.size() > kMostWarningsShown)
    Say("and " + Counted(warnings.size() - kMostWarningsShown, "more warning") +
        ", which --json lists");
  const Subject subject{domain, settings, *invocation.protocol, exploration};
  std::cout << (exploration.command == "plan" ? PlanText(subject)
                                              : RunText(subject, ReplayFlags(invocation)))
            << std::flush;
  for (const ReportFile& file : kReportFiles) {
    if (!(settings.*file.path).empty())
      WriteFileAtomically(settings.*file.path, file.write(subject), file.what);
  }
  if (!exploration.problem.empty()) Say(exploration.problem);
  return exploration.ExitCode();
}

// By rules, by the user and by the analyst's model.
std::vector<Hypothesis> AllProposals(const Domain& domain, const Settings& settings,
                                     ModelCounsel& counsel, const Words& feedback,
                                     Words& warnings) {
  std::vector<Hypothesis> proposals = Propose(domain);
  for (const Hypothesis& own : UserRelations(domain, settings, warnings)) proposals.push_back(own);
  for (const Hypothesis& proposal : counsel.Propose(feedback)) {
    if (!IsIn(proposal.id, proposals, &Hypothesis::id)) proposals.push_back(proposal);
  }
  if (!settings.notes.empty() && !counsel.consultant().Has("analyst"))
    warnings.emplace_back(
        "only a model can read --notes; pass --model, or write the rules as `steps`");
  return proposals;
}

void AddModelUse(const ModelCounsel& counsel, Words warnings, Exploration& exploration) {
  exploration.model_use = counsel.consultant().UseAsJson();
  for (const std::string& warning : counsel.consultant().warnings()) warnings.push_back(warning);
  exploration.warnings.insert(exploration.warnings.begin(), warnings.begin(), warnings.end());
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
  const Settings& settings = invocation.settings;
  const auto domain = Understand(invocation, invocation.operand);
  const std::atomic<bool> never = false;
  ModelCounsel counsel(*domain, settings, never);
  Exploration plan{"plan"};
  Words warnings;
  for (const Hypothesis& hypothesis : AllProposals(*domain, settings, counsel, {}, warnings)) {
    if (IsInShard(*domain, settings, hypothesis)) plan.results.push_back({hypothesis});
  }
  AddModelUse(counsel, warnings, plan);
  if (!settings.json.empty()) plan.conclusions = BeliefsIn(*domain);
  return Report(*domain, invocation, plan);
}

int ExploreCommand(Invocation& invocation) {
  const Settings& settings = invocation.settings;
  const auto domain = Understand(invocation, invocation.operand);
  const StoredState stored = LoadState(settings.state);
  const std::atomic<bool>& interrupted = CatchInterruptions();
  ModelCounsel counsel(*domain, settings, interrupted);
  Words warnings;
  RunPlan plan = Recalling(stored, *domain, settings.seed,
                           AllProposals(*domain, settings, counsel, stored.feedback, warnings),
                           invocation.own_flags.contains("afresh"));
  if (!settings.models.roles.empty()) plan.counsel = &counsel;
  Exploration exploration;
  {
    ProgressLine line;
    plan.show_progress = [&](const Progress& progress) { line.Show(progress); };
    exploration = Explore(*domain, settings, *invocation.protocol, std::move(plan), interrupted);
  }
  AddModelUse(counsel, warnings, exploration);
  MarkKnownFaults(stored, exploration);
  try {
    if (exploration.loss.empty() &&
        exploration.Count(Verdict::kInconclusive) < exploration.results.size())
      exploration.waiting = Remember(*domain, settings, exploration);
  } catch (const Error& error) {
    exploration.warnings.push_back(std::string("nothing was remembered: ") + error.what());
  }
  return Report(*domain, invocation, exploration);
}

int RunCommand(Invocation& invocation) {
  const Settings& settings = invocation.settings;
  const StoredState stored = RequireState(settings.state);
  const auto domain = Understand(
      invocation, invocation.operand.empty() ? UsualSpec(stored, settings) : invocation.operand);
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
  hypothesis.finding.clear();
  // It is to show the fault, even a known one.
  stored.entries.clear();
  return Gate(*domain, invocation, stored, {{hypothesis}});
}

}  // namespace gtest_mr::internal::explore
