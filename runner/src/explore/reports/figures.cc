#include "explore/reports/figures.h"

#include "explore/patterns/catalogue.h"

namespace gtest_mr::internal::explore {
namespace {

void AddToGap(std::vector<Gap>& gaps, const std::string& why, const Remedy& remedy,
              const std::string& name) {
  auto gap = std::ranges::find_if(
      gaps, [&](const Gap& each) { return each.why == why && each.remedy == remedy; });
  if (gap == gaps.end()) gap = gaps.insert(gap, {why, remedy, {}});
  gap->names.push_back(name);
}

std::vector<Gap> LargestFirst(std::vector<Gap> gaps) {
  std::ranges::stable_sort(gaps, std::greater(), [](const Gap& gap) { return gap.names.size(); });
  return gaps;
}

Usage UsageOf(const Exploration& exploration, const Operation& operation) {
  const auto found = exploration.traffic.operations.find(&operation);
  return found == exploration.traffic.operations.end() ? Usage() : found->second;
}

}  // namespace

std::vector<Finding> FindingsOf(const Exploration& exploration) {
  std::vector<Finding> findings;
  for (const Result& result : exploration.results) {
    if (!result.judgement.failed()) continue;
    const auto same = std::ranges::find(findings, result.finding,
                                        [](const Finding& finding) { return finding[0]->finding; });
    (same == findings.end() ? findings.emplace_back() : *same).push_back(&result);
  }
  return findings;
}

std::string FamilyOf(const Result& result) {
  const Pattern* const pattern = FindPattern(result.hypothesis.pattern);
  return pattern == nullptr ? "unknown" : std::string(pattern->family);
}

std::string Share::Text() const {
  return Grouped(part) + " of " + Grouped(whole) +
         (whole == 0
              ? ""
              : " (" + Percent(static_cast<double>(part) / static_cast<double>(whole)) + ")");
}

Figures FiguresOf(const Subject& subject) {
  const Exploration& exploration = subject.exploration;
  Figures figures;
  for (const Finding& finding : FindingsOf(exploration))
    ++figures.faults_by_kind[FamilyOf(*finding[0])];
  figures.decided = {exploration.Count(Verdict::kPass) + exploration.Count(Verdict::kFail),
                     exploration.results.size()};
  for (const Operation& operation : subject.domain.operations) {
    const Usage usage = UsageOf(exploration, operation);
    ++figures.operations.whole;
    figures.operations.part += usage.successes > 0 ? 1 : 0;
    figures.parameters.whole += operation.parameters.size();
    figures.parameters.part += usage.parameters.size();
  }
  for (const StateMachine& machine : subject.domain.machines)
    figures.states.whole += machine.states.size();
  for (const auto& [resource, states] : exploration.states_reached)
    figures.states.part += states.size();
  figures.accepted = {exploration.acceptance.accepted, exploration.acceptance.sent};
  for (const Result& result : exploration.results) {
    figures.refinements.whole += result.refinements.size();
    figures.refinements.part +=
        result.judgement.verdict == Verdict::kPass ? result.refinements.size() : 0;
  }
  return figures;
}

std::vector<Gap> UndecidedRelations(const Exploration& exploration) {
  std::vector<Gap> gaps;
  for (const Result& result : exploration.results) {
    const Judgement& judgement = result.judgement;
    if (judgement.verdict == Verdict::kInconclusive)
      AddToGap(gaps, judgement.message, judgement.remedy, result.hypothesis.id);
  }
  return LargestFirst(std::move(gaps));
}

std::vector<Gap> UntestedOperations(const Subject& subject) {
  const Exploration& exploration = subject.exploration;
  std::set<std::string> used;
  for (const Result& result : exploration.results)
    used.insert(result.hypothesis.operations.begin(), result.hypothesis.operations.end());
  std::vector<Gap> gaps;
  for (const Operation& operation : subject.domain.operations) {
    const Usage usage = UsageOf(exploration, operation);
    const std::string name = operation.Name();
    const bool writes = !operation.only_reads();
    if (usage.successes > 0) continue;
    if (operation.exclusion) {
      AddToGap(gaps, operation.exclusion->why, operation.exclusion->remedy, name);
    } else if (!used.contains(name) && (writes || exploration.command != "explore")) {
      const bool is_surveyed = operation.Is(trait::kFetches) && exploration.command == "plan";
      AddToGap(gaps,
               is_surveyed ? "no relation uses it, but explore calls it to see that it answers"
                           : "no relation uses it",
               is_surveyed ? remedy::kExcludeIfItActs : remedy::kWriteSteps, name);
    } else if (exploration.command == "plan") {
      continue;
    } else if (writes && !subject.settings.allow_writes) {
      AddToGap(gaps, "it writes", remedy::kAllowWrites, name);
    } else if (usage.calls > 0) {
      AddToGap(gaps, "it answered " + usage.last_refusal, remedy::kGiveAcceptedValues, name);
    } else if (!usage.obstacle.why.empty()) {
      AddToGap(gaps, usage.obstacle.why, usage.obstacle.remedy, name);
    } else {
      AddToGap(gaps, "its relations did not get as far as calling it", remedy::kSeeRelations, name);
    }
  }
  return LargestFirst(std::move(gaps));
}

std::vector<std::string> QuestionsOf(const Exploration& exploration) {
  std::vector<std::string> questions;
  for (const Result& result : exploration.results) {
    const std::string& question = result.judgement.question;
    if (!question.empty()) AddOnce(questions, question);
  }
  return questions;
}

}  // namespace gtest_mr::internal::explore
