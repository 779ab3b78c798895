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
#include "search/example_choices.h"
#include "search/progress.h"
#include "search/verdict.h"

namespace gtest_mr::internal {
namespace {

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();
constexpr std::size_t kMostTags = 1000;

// Then the domain is used up. It is more than all the runs of a search at default settings.
constexpr std::uint64_t kMostRepeatsInARow = 100'000;

constexpr std::size_t kCasesInTheSample = 100;

// Enough to keep every job busy while one case takes several times as long as the others.
constexpr std::size_t kCasesForecastPerJob = 8;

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
      AskForTags(filter);
      TryExamples(filter);
      if (!settings_.corpus.empty()) ReportingErrors([&] { TryCorpus(filter); });
      if (outcome_.stop != Stop::kFailure) TryGenerated(filter);
      if (!settings_.corpus.empty()) ReportingErrors([&] { KeepInCorpus(filter); });
      if (outcome_.stop != Stop::kFailure) {
        evidence_.ReportLacks(subject_, Scramble(SeedFor(name_, settings_)), outcome_);
      }
    }
    if (outcome_.stop != Stop::kFailure && !outcome_.filter.blocks.empty()) {
      outcome_.coverage = LineCoverageOf(outcome_.filter.blocks);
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

  void GatherPremises(const CaseReport& last) {
    for (const Premise& premise : last.premises) MergePremise(premise, premises_);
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
    GatherPremises(report());
    evidence_.AddPinned(report());
    if (report().score) NoteScore(*report().score);
    if (report().status == Status::kFailedAsKnown) {
      ++outcome_.known_failures[report().known_failure].cases;
    } else if (report().status == Status::kDiscarded) {
      outcome_.notes.push_back(name + " does not meet the assumptions, so it was not checked");
    }
    return report().status == Status::kPassed;
  }

  // Looking for a tag may take ten times the cases, which is too much to ask of a service.
  void AskForTags(Filter& filter) const {
    if (goal_.has_side_effects) return;
    for (const Requirement& wanted : goal_.requirements) filter.Require(wanted.tag, wanted.share);
  }

  void TryExamples(Filter& filter) {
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
      if (filter.LearnExample(report()) && goal_.outline != nullptr) {
        filter.StartFrom(ChoicesNearExample(subject_, goal_.outline));
      }
    }
  }

  // False if it no longer fits the generator.
  bool TryCorpusEntry(const std::string& file, bool once_failed, Filter& filter) {
    if (outcome_.stop == Stop::kFailure) return true;
    bool fits = true;
    ReportingErrors([&] {
      fits = RunRecorded(Corpus::Read(file));
      if (EndsByHalt()) fits = true;
      if (!fits || outcome_.stop == Stop::kFailure) return;
      if (report().status == Status::kFailed) {
        Found(Shrunk(), Origin::kCorpus, 1).corpus_file = file;
        return;
      }
      filter.LearnRecorded(subject_, tape_);
      // A case may have reached new code on its way to being discarded.
      if (!once_failed && report().status == Status::kDiscarded) return;
      if (CountPinned(file)) ++outcome_.corpus_entries;
    });
    return fits;
  }

  void TryCorpus(Filter& filter) {
    const Corpus corpus(settings_.corpus, name_);
    for (const std::string& file : corpus.Files()) {
      if (TryCorpusEntry(file, /*once_failed=*/true, filter)) continue;
      outcome_.notes.push_back(file + " no longer fits the generator; you can delete it");
    }
    std::vector<std::string> stale;
    for (const std::string& file : corpus.FilesOfDiscoveries()) {
      if (!TryCorpusEntry(file, /*once_failed=*/false, filter)) stale.push_back(file);
    }
    if (stale.empty()) return;
    const std::string& first = stale.front();
    outcome_.notes.push_back("the generator no longer fits " + Counted(stale.size(), "case") +
                             " in " + first.substr(0, first.rfind('/')) +
                             "; you can delete that folder");
  }

  void KeepInCorpus(const Filter& filter) {
    const Corpus corpus(settings_.corpus, name_);
    std::optional<Counterexample>& found = outcome_.counterexample;
    // Without steps it has no input: the generator itself failed.
    if (found && found->origin != Origin::kExample && !found->steps.empty()) {
      const std::string file = corpus.Keep(*found);
      if (found->origin != Origin::kCorpus) found->corpus_file = file;
    }
    for (const RecordedCase& discovery : filter.Discoveries()) {
      corpus.KeepDiscovery(discovery);
      ++outcome_.kept_in_corpus;
    }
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
      const CaseReport* const last = RunProposed(proposal, filter);
      if (last == nullptr) return Stop::kFailure;
      Count(*last);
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
      const CaseReport* const last = RunProposed(proposal, filter);
      if (last == nullptr) return;
      if (outcome_.checked >= count_) {
        CountFurther(*last);
      } else {
        Count(*last);
        if (outcome_.checked == count_) outcome_.stop = Stop::kCount;
      }
      progress_.AfterCase();
    }
  }

  void NoteScore(double score) {
    std::optional<HighestScore>& highest = outcome_.highest_score;
    if (report().status != Status::kPassed || (highest && highest->score >= score)) return;
    // With isolation, the user's printer must not run in this process.
    highest = {score, settings_.isolate ? "" : subject_.DescribeInput().value};
  }

  // Reservoir sampling.
  void SampleCase() {
    if (report().status != Status::kPassed) return;
    auto& sample = outcome_.sample;
    const std::uint64_t offered = ++cases_offered_to_sample_;
    const std::uint64_t place = Random(offered).Below(offered);
    if (sample.size() < kCasesInTheSample) {
      sample.push_back(tape_.values());
    } else if (place < kCasesInTheSample) {
      sample[place] = tape_.values();
    }
  }

  void RunAhead(const Filter& filter) {
    starts_.clear();
    // A fixed input has only one case, unless the body turns out to draw.
    if (!goal_.fixed_input || outcome_.runs > 0) {
      filter.Forecast(kCasesForecastPerJob * settings_.jobs, starts_);
    }
    subject_.RunFirstOf(tape_, starts_);
  }

  // Its report; or null if the case failed, which ends the search.
  const CaseReport* RunProposed(Proposal proposal, Filter& filter) {
    if (proposal == Proposal::kReady) {
      settings_.jobs == 1 ? subject_.Run(tape_, Detail::kVerdict) : RunAhead(filter);
    }
    const CaseReport& last = report();
    outcome_.reused_outputs += last.reused_outputs;
    if (last.status == Status::kFailed) {
      if (EndsByHalt()) return nullptr;
      const std::uint64_t number = ++outcome_.runs + outcome_.further.runs;
      Found(Shrunk(), goal_.fixed_input ? Origin::kFixed : Origin::kSearch, number);
      return nullptr;
    }
    if (last.count_override != 0) SetCount(last.count_override);
    if (last.score) NoteScore(*last.score);
    if (settings_.strength) SampleCase();
    evidence_.AddGenerated(last, tape_);
    if (proposal == Proposal::kReady) filter.Learn(subject_, tape_);
    return &last;
  }

  void CountFurther(const CaseReport& last) {
    ++outcome_.further.runs;
    GatherPremises(last);
    if (last.status == Status::kFailedAsKnown) ++outcome_.known_failures[last.known_failure].cases;
    if (last.status != Status::kPassed) return;
    ++outcome_.further.checked;
    CountTags(last, outcome_.further.tags);
  }

  void Count(const CaseReport& last) {
    ++outcome_.runs;
    GatherPremises(last);
    switch (last.status) {
      case Status::kPassed:
        ++outcome_.checked;
        if (!last.tags.empty()) CountTags(last, outcome_.tags);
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
  std::uint64_t cases_offered_to_sample_ = 0;
  std::vector<CaseStart> starts_;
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
