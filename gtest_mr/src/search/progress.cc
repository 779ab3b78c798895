#include "search/progress.h"

#include <algorithm>
#include <string>
#include <utility>

#include "gtest_mr/search/replay_code.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr double kQuietSeconds = 1;
constexpr double kSecondsBetweenStatuses = 0.1;

// A look at the clock costs a tenth of a quick case, so quick cases share one. The stride is short,
// since the next cases may be slow.
constexpr double kQuickStrideSeconds = 0.001;
constexpr std::uint32_t kLongestStride = 32;

constexpr double kTypicalShrinkRuns = 100;

std::string SearchStatus(const Outcome& outcome) {
  std::string status = outcome.asked == 0
                           ? Counted(outcome.checked, "case")
                           : Grouped(outcome.checked) + " of " + Counted(outcome.asked, "case");
  status += " checked";
  if (outcome.discarded > 0) status += ", " + Grouped(outcome.discarded) + " discarded";
  if (outcome.rejected > 0) status += ", " + Grouped(outcome.rejected) + " given up";
  if (outcome.skipped > 0) status += ", " + Grouped(outcome.skipped) + " skipped";
  if (outcome.further.runs > 0) status += ", then " + Grouped(outcome.further.runs) + " unfiltered";
  return status;
}

}  // namespace

ProgressMeter::ProgressMeter(ProgressDisplay* display, const Outcome& outcome)
    : display_(display), outcome_(outcome), next_status_(kQuietSeconds) {
  if (display_ != nullptr) start_ = Clock::now();
}

double ProgressMeter::Seconds() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

bool ProgressMeter::TakeTurnToShow(double seconds) {
  if (seconds < next_status_) return false;
  next_status_ = seconds + kSecondsBetweenStatuses;
  return true;
}

void ProgressMeter::LookAtSearch() {
  cases_until_look_ = kLongestStride;
  if (display_ == nullptr) return;
  const double seconds = Seconds();
  const bool quick = seconds - std::exchange(last_look_, seconds) < kQuickStrideSeconds;
  cases_until_look_ = stride_ = quick ? std::min(stride_ * 2, kLongestStride) : 1;
  if (TakeTurnToShow(seconds)) display_->ShowStatus(seconds, SearchStatus(outcome_));
}

WatchedShrink::WatchedShrink(Subject& subject, const Tape& tape, ProgressMeter& progress,
                             bool isolated)
    : subject_(subject), progress_(progress), isolated_(isolated) {
  if (progress_.display_ == nullptr) return;
  first_values_ = tape.values();
  unshown_.emplace().failures = subject.report().failures;
  const double seconds = progress_.Seconds();
  const double per_case = seconds / static_cast<double>(progress_.outcome_.runs + 1);
  const bool looks_slow =
      seconds >= kQuietSeconds || per_case * kTypicalShrinkRuns >= kQuietSeconds;
  first_failure_due_ = looks_slow ? 0 : kQuietSeconds;
}

void WatchedShrink::Run(Tape& tape, Detail detail) {
  // The run that describes a case is the last, and the result is about to be printed.
  if (progress_.display_ != nullptr && detail == Detail::kVerdict) Watch(tape);
  subject_.Run(tape, detail);
}

void WatchedShrink::Watch(const Tape& tape) {
  // The first run repeats the failing case, and on a traced tape, which a replay code needs.
  if (runs_ == 0) {
    RecordedCase recorded = RecordedCase::Of(tape);
    recorded.values = std::move(first_values_);
    unshown_->replay_code = recorded.Encode();
    if (!isolated_) unshown_->steps = {subject_.DescribeInput()};
  }
  const double seconds = progress_.Seconds();
  if (unshown_ && seconds >= first_failure_due_) {
    progress_.display_->ShowFirstFailure(*unshown_);
    unshown_.reset();
  }
  if (progress_.TakeTurnToShow(seconds)) {
    progress_.display_->ShowStatus(seconds, "shrinking a failure, " + Counted(runs_, "run"));
  }
  ++runs_;
}

}  // namespace gtest_mr::internal
