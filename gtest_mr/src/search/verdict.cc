#include "search/verdict.h"

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

void AddError(Outcome& outcome, const std::string& message, Location where = {}) {
  outcome.errors.push_back(
      {where.file == nullptr ? "" : where.file, where.file == nullptr ? -1 : where.line, message});
}

// A few inputs that skip before the assumptions must not hide that no input meets them.
bool SkipsExplainIt(const Outcome& outcome) {
  return outcome.skipped > 0 && outcome.known_failure_runs() == 0 &&
         (outcome.skipped_after_an_assumption ||
          outcome.skipped >= outcome.discarded + outcome.rejected);
}

void ExplainNoEvidence(Outcome& outcome) {
  const std::string tried = "Nothing was checked: of " + Counted(outcome.runs, "case") + ", ";
  const std::uint64_t known = outcome.known_failure_runs();
  if (known > 0) {
    AddError(outcome, tried + "all " + Grouped(known) +
                          " that ran to the end were known failures. Narrow the predicate of "
                          ".KnownFailure(), or disable the test until the fault is fixed.");
  } else if (outcome.discarded == 0) {
    AddError(outcome, tried +
                          "the generator gave up on all. A .Where() accepts too few values: "
                          "build valid ones with .Map() or mr::Custom instead.");
  } else {
    const std::string rejected =
        outcome.rejected == 0 ? "" : ", and the generator gave up on " + Grouped(outcome.rejected);
    AddError(outcome,
             tried + "no input met the assumptions (" + Grouped(outcome.discarded) + " discarded" +
                 rejected + "). Build inputs that meet them with .Map() or mr::Custom, loosen " +
                 "the assumption" +
                 (outcome.stop == Stop::kMaxRuns ? ", or raise .MaxRuns()." : "."),
             outcome.discarded_at);
  }
}

std::uint64_t CasesTagged(const std::string& tag, const TagCounts& tags) {
  const auto found = tags.find(tag);
  return found == tags.end() ? 0 : found->second;
}

double ShareOf(std::uint64_t tagged, std::uint64_t checked) {
  return static_cast<double>(tagged) / static_cast<double>(checked);
}

void CheckRequirement(const Requirement& requirement, Outcome& outcome) {
  const auto is_met = [&](std::uint64_t tagged, std::uint64_t checked) {
    return tagged > 0 && ShareOf(tagged, checked) >= requirement.share;
  };
  const std::uint64_t tagged = CasesTagged(requirement.tag, outcome.tags);
  // The further cases may meet it, but must not water down a share that the filter reached.
  if (is_met(tagged, outcome.checked) ||
      is_met(tagged + CasesTagged(requirement.tag, outcome.further.tags),
             outcome.checked + outcome.further.checked)) {
    return;
  }
  const double share = ShareOf(tagged, outcome.checked);
  const std::string tag = "\"" + Legible(requirement.tag) + "\"";
  AddError(outcome,
           "Too few cases had the tag " + tag + ": " + Grouped(tagged) + " of " +
               Grouped(outcome.checked) + " (" + Percent(share) + "), and " +
               (requirement.share > 0 ? Percent(requirement.share) + " are" : "one is") +
               " required. Generate more such inputs, " +
               (tagged == 0 ? "and check that the relation calls mr::Tag(" + tag + ")."
                            : "or lower the share."),
           requirement.where);
}

void WeighEvidence(const Goal& goal, Outcome& outcome) {
  if (outcome.checked > 0) {
    if (outcome.replayed) return;
    for (const Requirement& requirement : goal.requirements) CheckRequirement(requirement, outcome);
    if (!outcome.filter.unmet.empty()) AddError(outcome, outcome.filter.unmet);
  } else if (SkipsExplainIt(outcome)) {
    outcome.verdict = Verdict::kSkip;
  } else if (goal.fixed_input && outcome.stop == Stop::kSingleCase) {
    outcome.verdict = Verdict::kSkip;
    outcome.skip_reason = "This fixed input does not meet the relation's assumptions.";
    outcome.skipped_at = outcome.discarded_at;
  } else {
    ExplainNoEvidence(outcome);
  }
}

}  // namespace

void Judge(const Goal& goal, Outcome& outcome) {
  const bool unusable_replay = outcome.replayed && !outcome.errors.empty();
  if (outcome.stop != Stop::kFailure && !unusable_replay) WeighEvidence(goal, outcome);
  if (outcome.counterexample || !outcome.errors.empty()) outcome.verdict = Verdict::kFail;
}

}  // namespace gtest_mr::internal
