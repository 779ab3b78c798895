#include "gtest_mr/search/case_report.h"

#include <algorithm>

namespace gtest_mr::internal {

namespace {

// Out of line, since in most cases all of them are empty.
[[gnu::noinline]] void ClearLists(CaseReport& report) {
  report.failures.clear();
  report.tags.clear();
  report.premises.clear();
  report.steps.clear();
  if (!report.coverage.empty()) report.coverage.Clear();
}

}  // namespace

void CaseReport::Clear() {
  status = Status::kPassed;
  unlisted_failures = known_failure = 0;
  skip_reason.clear();
  ended_at = {};
  assumptions_met = 0;
  count_override = 0;
  ignored_pinned_draw = reached_marker = false;
  path = 0;
  reused_outputs = tests_passed = 0;
  raised_alarm = false;
  score.reset();
  executed = Executed::kNothing;
  if (!failures.empty() || !tags.empty() || !premises.empty() || !steps.empty() ||
      !coverage.empty())
    ClearLists(*this);
}

void MergePremise(const Premise& premise, std::vector<Premise>& premises) {
  const auto known = std::ranges::find(premises, premise.name, &Premise::name);
  if (known == premises.end()) {
    premises.push_back(premise);
  } else if (premise.doubt.empty()) {
    known->doubt.clear();
  }
}

}  // namespace gtest_mr::internal
