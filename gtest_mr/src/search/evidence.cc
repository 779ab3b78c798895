#include "search/evidence.h"

#include <algorithm>
#include <string>

#include "gtest_mr/support/hash.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

// A pass needs one in 100 of the cases asked for. Of a small count it needs one in 10, up to 3.
constexpr std::uint64_t kAskedPerNeeded = 100;
constexpr std::uint64_t kAskedPerNeededOfFew = 10;
constexpr std::uint64_t kMostNeededOfFew = 3;

// A sound transform may well leave its first few inputs as they are.
constexpr std::uint64_t kCasesToRuleOutChance = 100;
constexpr std::uint64_t kFewestCasesJudgedInTime = 10;

// A domain is used up if the generator's inputs are hardly ever new, and draws mostly repeat.
constexpr std::uint64_t kInputsSampled = 1000;
constexpr std::uint64_t kSampledPerNewInput = 100;
constexpr std::uint64_t kRunsPerNewDraw = 4;
constexpr std::size_t kMostRememberedRuns = 200'000;

std::uint64_t CasesNeededOf(std::uint64_t asked) {
  return std::max(asked / kAskedPerNeeded,
                  std::min(asked / kAskedPerNeededOfFew, kMostNeededOfFew));
}

std::uint64_t CaseHash(const Tape& tape) {
  std::uint64_t hash = 0;
  for (const std::uint64_t value : tape.values()) hash = Mix(hash, value);
  return hash;
}

Failure ErrorAt(Location where, const std::string& message) {
  return where.file == nullptr ? Failure{"", -1, message}
                               : Failure{where.file, where.line, message};
}

// Blames what took the most runs.
Failure WithCauseAndRemedy(const std::string& text, const Outcome& outcome) {
  const std::uint64_t known = outcome.known_failure_runs();
  const std::uint64_t most =
      std::max({outcome.discarded, outcome.rejected, outcome.skipped, known});
  const std::string limit = outcome.stop == Stop::kTime ? "--mr_time" : ".MaxRuns()";
  if (most == 0) return ErrorAt({}, text + "Raise " + limit + ", or ask for fewer cases.");
  const std::string cause = text + "Of the runs, " + Grouped(most);
  const std::string last_resort =
      outcome.stop == Stop::kCount ? "." : "; else raise " + limit + " or lower .Count().";
  if (most == outcome.discarded) {
    return ErrorAt(outcome.discarded_at,
                   cause + " did not meet the assumptions. Build inputs that meet them with " +
                       ".Map() or mr::Custom, or loosen the assumption" + last_resort);
  }
  if (most == outcome.rejected) {
    return ErrorAt({}, cause + " were given up by the generator. A .Where() accepts too few " +
                           "values: build valid ones with .Map() or mr::Custom" + last_resort);
  }
  if (most == outcome.skipped) {
    return ErrorAt(outcome.skipped_at,
                   cause + " were skipped. Generate inputs that are not" + last_resort);
  }
  return ErrorAt({}, cause + " were known failures. Narrow the predicate of .KnownFailure(), " +
                         "or generate other inputs" + last_resort);
}

std::string NoExecutionText(Executed executed, std::uint64_t checked) {
  const std::string cases = Counted(checked, "checked case");
  if (executed == Executed::kNothing) {
    return "Nothing was executed: in " + cases +
           ", the relation called neither Source() nor FollowUp(). Call them, not Execute() or the "
           "code under test; for a test that compares no outputs, use mr::Property.";
  }
  return "Every follow-up had the same input as its source, in " + cases +
         ", so the relation compared each output with itself. Generate inputs that the transform "
         "changes, or change the transform. To run the same input again on purpose, write "
         "FollowUp(GetParam()).";
}

}  // namespace

void Evidence::AddPinned(const CaseReport& report) {
  if (report.status == Status::kPassed) executed_ = std::max(executed_, report.executed);
}

void Evidence::Remember(const CaseReport& report, const Tape& tape) {
  if (inputs_.size() < kMostRememberedRuns) inputs_.insert(tape.InputHash());
  if (tape.has_draws() && runs_that_drew_ < kMostRememberedRuns) {
    ++runs_that_drew_;
    cases_that_drew_.insert(CaseHash(tape));
  }
  if (report.status != Status::kPassed) return;
  checked_cases_.insert(CaseHash(tape));
  has_enough_cases_ = checked_cases_.size() >= CasesNeededOf(count_);
}

bool Evidence::LacksExecutions() const {
  return goal_.expects_executions && !goal_.fixed_input &&
         (executed_ == Executed::kNothing || executed_ == Executed::kCopyOfSource);
}

bool Evidence::WantsMoreCases(const Outcome& outcome) const {
  return LacksExecutions() && outcome.checked < kCasesToRuleOutChance;
}

bool Evidence::IsDomainUsedUp(Subject& subject, std::uint64_t seed) const {
  if (cases_that_drew_.size() * kRunsPerNewDraw > runs_that_drew_) return false;
  Random seeds(seed);
  Tape tape;
  std::uint64_t generated = 0;
  std::uint64_t unseen = 0;
  for (std::uint64_t tries = 0; tries < kInputsSampled; ++tries) {
    tape.StartRandom(seeds.Next(), /*traced=*/false);
    if (!subject.Generate(tape)) continue;
    ++generated;
    if (!inputs_.contains(tape.InputHash())) ++unseen;
  }
  return generated > 0 && unseen * kSampledPerNewInput <= generated;
}

std::optional<Failure> Evidence::TooFewCases(const Outcome& outcome) const {
  // A count that was met stands, unless one case made up all of it.
  if (outcome.stop == Stop::kCount && checked_cases_.size() > 1) return std::nullopt;
  // A time budget alone asks for no count, so the runs that it allowed stand for one.
  const std::uint64_t asked =
      outcome.asked == 0 ? std::min(count_, outcome.runs / kDefaultRunsPerCase) : count_;
  const std::uint64_t needed = CasesNeededOf(asked);
  // Where every run was checked, repeats are the generator's own doing.
  const bool lost_runs = outcome.checked < outcome.runs;
  const std::uint64_t checked = lost_runs ? checked_cases_.size() : outcome.checked;
  if (has_enough_cases_ || checked >= needed) return std::nullopt;
  return WithCauseAndRemedy(
      "Too little was checked: " +
          Counted(checked, checked < outcome.checked ? "distinct case" : "case") + " in " +
          Counted(outcome.runs, "run") + ", and a pass needs " + Grouped(needed) +
          (outcome.asked == 0 ? "" : " of the " + Grouped(outcome.asked) + " asked for") + ". ",
      outcome);
}

void Evidence::ReportLacks(Subject& subject, std::uint64_t seed, Outcome& outcome) const {
  if (goal_.fixed_input || outcome.checked == 0) return;
  const std::optional<Failure> too_few = TooFewCases(outcome);
  if (too_few && outcome.stop != Stop::kExhausted && !IsDomainUsedUp(subject, seed)) {
    outcome.errors.push_back(*too_few);
  }
  const std::uint64_t checked = outcome.checked + outcome.further.checked;
  const bool cut_short = outcome.stop == Stop::kTime && checked < kFewestCasesJudgedInTime;
  if (LacksExecutions() && !cut_short) {
    outcome.errors.push_back(ErrorAt({}, NoExecutionText(executed_, checked)));
  }
  // No error, since a test may check a property of the source's output alone.
  if (goal_.expects_executions && executed_ == Executed::kSource)
    outcome.notes.emplace_back("no case called FollowUp(), so no two outputs were compared");
}

}  // namespace gtest_mr::internal
