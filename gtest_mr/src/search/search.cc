#include "gtest_mr/search/search.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "gtest_mr/search/replay_code.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/hash.h"
#include "gtest_mr/support/text.h"
#include "search/corpus.h"
#include "search/counterexample.h"
#include "search/deadline.h"
#include "search/evidence.h"
#include "search/progress.h"
#include "search/verdict.h"

namespace gtest_mr::internal {
namespace {

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();
constexpr std::size_t kMostTags = 1000;

// Then the domain is used up. It is more than all the runs of a search at default settings.
constexpr std::uint64_t kMostRepeatsInARow = 100'000;

void CountTags(const CaseReport& report, TagCounts& counts) {
  for (const std::string& tag : report.tags) {
    if (counts.size() < kMostTags || counts.contains(tag)) ++counts[tag];
  }
}

class Searcher {
 public:
  Searcher(const std::string& name, Subject& subject, const Goal& goal, const Settings& settings,
           ProgressDisplay* display)
      : name_(name),
        subject_(subject),
        goal_(goal),
        settings_(settings),
        evidence_(goal),
        progress_(display, outcome_) {
    for (const std::string& why : goal.known_failures) outcome_.known_failures.push_back({why});
    for (const Requirement& requirement : goal.requirements) outcome_.tags[requirement.tag] = 0;
  }

  Outcome Run(Filter& filter) && {
    if (!settings_.replay.empty()) {
      Replay();
    } else {
      TryExamples();
      if (!settings_.corpus.empty()) ReportingErrors([&] { TryCorpus(); });
      if (outcome_.stop != Stop::kFailure) TryGenerated(filter);
      if (!settings_.corpus.empty()) ReportingErrors([&] { KeepInCorpus(); });
      if (outcome_.stop != Stop::kFailure) {
        evidence_.ReportLacks(subject_, Scramble(SeedFor(name_, settings_)), outcome_);
      }
    }
    ReportDoubts();
    Judge(goal_, outcome_);
    return std::move(outcome_);
  }

 private:
  const CaseReport& report() const { return subject_.report(); }

  template <typename Action>
  void ReportingErrors(const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      outcome_.errors.push_back({"", -1, error.what()});
    }
  }

  Counterexample& Found(Counterexample counterexample, Origin origin, std::uint64_t number) {
    counterexample.origin = origin;
    counterexample.number = number;
    outcome_.stop = Stop::kFailure;
    return outcome_.counterexample.emplace(std::move(counterexample));
  }

  bool EndsByHalt() {
    if (!report().halted()) return false;
    const std::vector<Failure>& failures = report().failures;
    outcome_.errors.insert(outcome_.errors.end(), failures.begin(), failures.end());
    outcome_.stop = Stop::kFailure;
    return true;
  }

  void GatherPremises() {
    for (const Premise& premise : report().premises) MergePremise(premise, premises_);
  }

  void ReportDoubts() {
    if (outcome_.stop == Stop::kFailure || outcome_.checked + outcome_.discarded == 0) return;
    for (const Premise& premise : premises_) {
      if (!premise.doubt.empty()) outcome_.errors.push_back({"", -1, premise.doubt});
    }
  }

  Counterexample Shrunk() {
    WatchedShrink watched(subject_, tape_, progress_, settings_.isolate);
    return ShrinkFailure(watched, tape_, goal_.max_shrinks, settings_.seconds);
  }

  // Runs a recorded case. False if the generator or the draws have changed too much for that.
  bool RunRecorded(const RecordedCase& recorded) {
    tape_.StartReplay(recorded.values);
    const bool has_input = subject_.Generate(tape_);
    if (!recorded.FitsInputOn(tape_) || report().status == Status::kRejected) return false;
    if (has_input) subject_.Run(tape_, Detail::kVerdict);
    if (report().status == Status::kRejected) return false;
    return !tape_.misfit() || report().status == Status::kFailed;
  }

  void Replay() {
    outcome_.replayed = true;
    outcome_.stop = Stop::kSingleCase;
    const auto refuse = [&](const std::string& why) {
      const std::string code = Legible(Shortened(settings_.replay, 60));
      const char* const setting = settings_.has_runner ? "--mr_replay=" : "MR_REPLAY=";
      outcome_.errors.push_back({"", -1, setting + code + ": this replay code " + why});
    };
    RecordedCase recorded;
    try {
      recorded = RecordedCase::Decode(settings_.replay);
    } catch (const Error& error) {
      return refuse(error.what() + std::string("; copy it again from the failure, whole."));
    }
    const bool fits = RunRecorded(recorded);
    if (EndsByHalt()) return;
    if (!fits) {
      refuse("no longer fits the generator of " + name_ +
             ", or is from another test. Run without it to search again; .Example() pins an "
             "input for good.");
    } else if (report().status == Status::kDiscarded) {
      refuse("gives an input that does not meet the assumptions of " + name_ +
             ", so nothing was checked. Run without it to search again.");
    } else if (!report().failures.empty()) {
      Found(ShrinkFailure(subject_, tape_, 0, std::nullopt), Origin::kReplay, 1);
    } else {
      Count(report());
    }
  }

  // Of an example or a corpus entry that did not fail anew. Returns whether it was checked.
  bool CountPinned(const std::string& name) {
    GatherPremises();
    evidence_.AddPinned(report());
    if (report().status == Status::kFailedAsKnown) {
      ++outcome_.known_failures[report().known_failure].cases;
    } else if (report().status == Status::kDiscarded) {
      outcome_.notes.push_back(name + " does not meet the assumptions, so it was not checked");
    }
    return report().status == Status::kPassed;
  }

  void TryExamples() {
    for (std::size_t index = 0; index < goal_.examples; ++index) {
      tape_.StartRandom(Mix(SeedFor(name_, settings_), index), /*traced=*/false);
      if (subject_.LoadExample(index, tape_)) subject_.Run(tape_, Detail::kVerdict);
      if (EndsByHalt()) return;
      const std::string name = "example " + Grouped(index + 1);
      if (report().ignored_pinned_draw) {
        outcome_.notes.push_back(name + " pins a draw of another type than this relation draws, " +
                                 "so that value was generated");
      }
      if (report().status == Status::kFailed) {
        Found(DescribeFailedExample(subject_, tape_, index), Origin::kExample, index + 1);
        return;
      }
      if (CountPinned(name)) ++outcome_.examples;
    }
  }

  void TryCorpus() {
    for (const std::string& file : Corpus(settings_.corpus, name_).Files()) {
      if (outcome_.stop == Stop::kFailure) return;
      ReportingErrors([&] {
        const bool fits = RunRecorded(Corpus::Read(file));
        if (EndsByHalt()) return;
        if (!fits) {
          outcome_.notes.push_back(file + " no longer fits the generator; you can delete it");
        } else if (report().status == Status::kFailed) {
          Found(Shrunk(), Origin::kCorpus, 1).corpus_file = file;
        } else if (CountPinned(file)) {
          ++outcome_.corpus_entries;
        }
      });
    }
  }

  void KeepInCorpus() {
    std::optional<Counterexample>& found = outcome_.counterexample;
    // Without steps it has no input: the generator itself failed.
    if (!found || found->origin == Origin::kExample || found->steps.empty()) return;
    const std::string file = Corpus(settings_.corpus, name_).Keep(*found);
    if (found->origin != Origin::kCorpus) found->corpus_file = file;
  }

  void SetCount(std::uint64_t authors_count) {
    const std::uint64_t count =
        settings_.cases.value_or(settings_.seconds ? kUnlimited : authors_count);
    outcome_.asked = count == kUnlimited ? 0 : count;
    count_ = count;
    evidence_.SetCount(std::min(count, authors_count));
    max_runs_ = goal_.MaxRunsFor(count);
  }

  std::optional<Stop> LimitReached(const CaseCounts& counts, bool still_looking) const {
    if (counts.checked >= count_ && !still_looking) return Stop::kCount;
    if (counts.checked == 0 && counts.skipped >= std::max(count_, kFewestDefaultRuns)) {
      return Stop::kCount;
    }
    if (counts.runs >= max_runs_) return Stop::kMaxRuns;
    return std::nullopt;
  }

  std::optional<Stop> ReasonToStop(const Filter& filter, const Deadline& deadline) const {
    if (goal_.fixed_input && outcome_.runs == 1 && !tape_.has_draws()) return Stop::kSingleCase;
    const bool still_looking = outcome_.checked >= count_ &&
                               (filter.StillLooking(count_) || evidence_.WantsMoreCases(outcome_));
    const CaseCounts counts{outcome_.runs, outcome_.checked, outcome_.skipped};
    if (const std::optional<Stop> limit = LimitReached(counts, still_looking)) return limit;
    if (deadline.Passed()) return Stop::kTime;
    return std::nullopt;
  }

  void TryGenerated(Filter& filter) {
    const Deadline deadline(settings_.seconds);
    SetCount(goal_.count);
    outcome_.stop = TryFiltered(filter, deadline);
    if (outcome_.stop != Stop::kFailure && count_ != kUnlimited) CatchUp(filter, deadline);
    outcome_.filter = filter.Report();
  }

  Stop TryFiltered(Filter& filter, const Deadline& deadline) {
    while (true) {
      const Proposal proposal = filter.Propose(subject_, tape_);
      if (proposal == Proposal::kExhausted) return Stop::kExhausted;
      if (!RunProposed(proposal, filter)) return Stop::kFailure;
      Count(report());
      progress_.AfterCase();
      if (const std::optional<Stop> stop = ReasonToStop(filter, deadline)) return *stop;
    }
  }

  // Only a cap that the author set applies to all runs: the default is that of a search with no
  // filter, and steered runs come on top of it.
  bool IsBehindUnfilteredSearch(const Filter& filter) const {
    if (goal_.max_runs && outcome_.runs + outcome_.further.runs >= *goal_.max_runs) return false;
    const std::optional<CaseCounts> counts = filter.UnfilteredCounts();
    return counts && !LimitReached(*counts, /*still_looking=*/false);
  }

  // Runs the rest of the cases that a search with no filter would, so that the filter hides
  // nothing.
  void CatchUp(Filter& filter, const Deadline& deadline) {
    filter.StopSteering();
    std::uint64_t repeats = 0;
    while (repeats < kMostRepeatsInARow && IsBehindUnfilteredSearch(filter)) {
      if (deadline.Passed()) {
        outcome_.stop = Stop::kTime;
        return;
      }
      const Proposal proposal = filter.Propose(subject_, tape_);
      repeats = proposal == Proposal::kRepeated ? repeats + 1 : 0;
      if (proposal == Proposal::kRepeated) continue;
      if (!RunProposed(proposal, filter)) return;
      if (outcome_.checked >= count_) {
        CountFurther(report());
      } else {
        Count(report());
        if (outcome_.checked == count_) outcome_.stop = Stop::kCount;
      }
      progress_.AfterCase();
    }
  }

  // False if the case failed, which ends the search.
  bool RunProposed(Proposal proposal, Filter& filter) {
    if (proposal == Proposal::kReady) subject_.Run(tape_, Detail::kVerdict);
    const CaseReport& last = report();
    if (last.status == Status::kFailed) {
      if (EndsByHalt()) return false;
      const std::uint64_t number = ++outcome_.runs + outcome_.further.runs;
      Found(Shrunk(), goal_.fixed_input ? Origin::kFixed : Origin::kSearch, number);
      return false;
    }
    if (last.count_override != 0) SetCount(last.count_override);
    evidence_.AddGenerated(last, tape_);
    if (proposal == Proposal::kReady) filter.Learn(subject_, tape_);
    return true;
  }

  void CountFurther(const CaseReport& last) {
    ++outcome_.further.runs;
    GatherPremises();
    if (last.status == Status::kFailedAsKnown) ++outcome_.known_failures[last.known_failure].cases;
    if (last.status != Status::kPassed) return;
    ++outcome_.further.checked;
    CountTags(last, outcome_.further.tags);
  }

  void Count(const CaseReport& last) {
    ++outcome_.runs;
    GatherPremises();
    switch (last.status) {
      case Status::kPassed:
        ++outcome_.checked;
        CountTags(last, outcome_.tags);
        break;
      case Status::kFailedAsKnown:
        ++outcome_.known_failures[last.known_failure].cases;
        break;
      case Status::kDiscarded:
        ++outcome_.discarded;
        outcome_.discarded_at = last.ended_at;
        break;
      case Status::kRejected:
        ++outcome_.rejected;
        break;
      case Status::kSkipped:
        if (last.assumptions_met > 0) outcome_.skipped_after_an_assumption = true;
        if (outcome_.skipped++ > 0) break;
        outcome_.skip_reason = last.skip_reason;
        outcome_.skipped_at = last.ended_at;
        break;
      case Status::kFailed:
        break;
    }
  }

  const std::string& name_;
  Subject& subject_;
  const Goal& goal_;
  const Settings& settings_;
  std::uint64_t count_ = 0;
  std::uint64_t max_runs_ = 0;
  std::vector<Premise> premises_;
  Evidence evidence_;
  Tape tape_;
  Outcome outcome_;
  ProgressMeter progress_;
};

}  // namespace

std::uint64_t Goal::MaxRunsFor(std::uint64_t cases) const {
  const std::uint64_t runs =
      std::min(cases, kUnlimited / kDefaultRunsPerCase) * kDefaultRunsPerCase;
  return max_runs.value_or(std::max(runs, kFewestDefaultRuns));
}

std::uint64_t SeedFor(const std::string& name, const Settings& settings) {
  return Mix(HashText(name), settings.seed);
}

Outcome Search(const std::string& name, Subject& subject, Filter& filter, const Goal& goal,
               const Settings& settings, ProgressDisplay* display) {
  return Searcher(name, subject, goal, settings, display).Run(filter);
}

}  // namespace gtest_mr::internal
