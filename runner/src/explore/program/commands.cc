#include "explore/program/commands.h"

#include <iostream>

#include "explore/analyst/analyst.h"
#include "explore/config/config.h"
#include "explore/patterns/pattern.h"
#include "explore/program/terminal.h"
#include "explore/reports/console.h"
#include "explore/reports/files.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/files.h"

namespace gtest_mr::internal::explore {
namespace {

std::unique_ptr<const Domain> Understand(Invocation& invocation) {
  Settings& settings = invocation.settings;
  if (!invocation.operand.empty()) settings.spec = invocation.operand;
  if (settings.spec.empty()) throw Error(invocation.command + " needs the OpenAPI document; give its path or URL");
  return Analyse(LoadDocument(settings), settings);
}

int Report(const Subject& subject) {
  const Settings& settings = subject.settings;
  for (const std::string& warning : subject.exploration.warnings) Say("warning: " + warning);
  std::cout << (subject.exploration.command == "plan" ? PlanText(subject) : RunText(subject)) << std::flush;
  if (!settings.json.empty()) WriteFileAtomically(settings.json, JsonReport(subject), "JSON report");
  if (!settings.junit.empty()) WriteFileAtomically(settings.junit, JUnitReport(subject), "JUnit report");
  if (!settings.html.empty()) WriteFileAtomically(settings.html, HtmlReport(subject), "HTML report");
  if (!settings.har.empty()) WriteFileAtomically(settings.har, HarReport(subject), "HAR file");
  if (!subject.exploration.problem.empty()) Say(subject.exploration.problem);
  return subject.exploration.ExitCode();
}

}  // namespace

int PlanCommand(Invocation& invocation) {
  const auto domain = Understand(invocation);
  Exploration plan{"plan"};
  for (const Hypothesis& hypothesis : Propose(*domain)) plan.results.push_back({hypothesis});
  return Report({*domain, invocation.settings, plan});
}

int ExploreCommand(Invocation& invocation) {
  const auto domain = Understand(invocation);
  Settings& settings = invocation.settings;
  settings.http.url = domain->document.BaseUrl(settings.http.url);
  Exploration exploration;
  {
    ProgressLine line;
    Errand errand{Propose(*domain)};
    Words warnings;
    for (const Hypothesis& own : UserRelations(*domain, settings, warnings)) errand.hypotheses.push_back(own);
    errand.show_progress = [&](const Progress& progress) { line.Show(progress); };
    exploration = Explore(*domain, settings, errand, CatchInterruptions());
  }
  return Report({*domain, settings, exploration});
}

}  // namespace gtest_mr::internal::explore
