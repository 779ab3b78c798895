#include "explore/verifier/verifier.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "explore/crafter/cleanup.h"
#include "explore/model/values.h"
#include "explore/patterns/pattern.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kRepeats = 3;
// Enough for two pages, or for an order to show.
constexpr int kFewestItems = 4;
// Of --settle; by default, a little over a second.
constexpr double kDriftShare = 0.55;

// A pattern relies on what made it apply, and a stored relation may be of an older document.
bool StillApplies(const Workshop& workshop, const Hypothesis& hypothesis) {
  if (IsAmong(hypothesis.pattern, "steps totals pages")) return true;
  const std::string& id = hypothesis.id;
  if (hypothesis.pattern == "listing-follows-state")
    return workshop.applicable.contains(hypothesis.subject + ".collection-add");
  const auto proposed =
      workshop.applicable.find(hypothesis.origin == "model" ? id.substr(0, id.rfind('.')) : id);
  // An id does not name all that is bound. Refinements and reviews only add bindings.
  return proposed != workshop.applicable.end() &&
         Merged(hypothesis.bindings, proposed->second) == hypothesis.bindings;
}

// The last control: a number that changes by itself, more slowly than two quick reads can show.
bool Drifts(Trial& trial, const Judgement& failure) {
  if (!failure.witness || trial.is_fresh()) return false;
  Operand number = failure.witness->actual;
  if (number.part != Operand::Part::kBody || number.replies[0]->call.operation->method != "GET" ||
      !number.Value().IsNumber())
    return false;
  const auto read = [&] {
    number.replies = {trial.Send(number.replies[0]->call)};
    return number.Value();
  };
  const Json before = read();
  std::this_thread::sleep_for(
      std::chrono::duration<double>(trial.settings.settle_seconds * kDriftShare));
  return read() != before;
}

Judgement Judge(Trial& trial) {
  const Pattern* const pattern = FindPattern(trial.hypothesis().pattern);
  if (pattern == nullptr)
    return Inconclusive({Cause::kRelation, "this version has no such pattern", "upgrade gtest-mr"});
  if (!StillApplies(trial.workshop, trial.hypothesis())) {
    return Inconclusive(
        {Cause::kRelation,
         "it no longer applies to the document, or needs an operation that is skipped",
         "explore again, or reject it in a review"});
  }
  try {
    Judgement judgement = pattern->run(trial);
    if (!judgement.failed() || !Drifts(trial, judgement)) return judgement;
    return Inconclusive({Cause::kEnvironment, judgement.message + ", but it also changes by itself",
                         "list it under `ignore` in the config"});
  } catch (const Undecided& undecided) {
    return Inconclusive(undecided);
  } catch (const Stopped&) {
    return Inconclusive(
        {Cause::kEnvironment, trial.executor.StopReason(), "run again, for longer"});
  } catch (const Error& error) {
    // Such as a reply of another kind than the document describes.
    return Inconclusive({Cause::kData, BriefText(error.what())});
  }
}

void HoldToEstablished(Result& result) {
  Judgement& judgement = result.judgement;
  if (!judgement.violation.empty()) {
    judgement.message = std::exchange(judgement.violation, "");
  } else if (judgement.verdict == Verdict::kPass) {
    const auto is_new = [&](const std::string& step) {
      return !step.ends_with(kPolled) &&
             std::ranges::count(result.hypothesis.refinements, step) == 0;
    };
    const auto step = std::ranges::find_if(result.refinements, is_new);
    if (step == result.refinements.end()) return;
    judgement.message = "it no longer holds as it was established: now " + *step;
    result.refinements.erase(step);
  } else {
    return;
  }
  judgement.verdict = Verdict::kFail;
  judgement.cause = Cause::kDefect;
  judgement.remedy = judgement.question = "";
  judgement.refinement = {};
  judgement.suggestions.clear();
  judgement.Saying("the relation is established, so this counts as a failure");
}

Result RunOnce(Workshop& workshop, const Hypothesis& hypothesis, bool is_fresh) {
  Trial trial(workshop, hypothesis, is_fresh);
  Result result{hypothesis, Judge(trial)};
  result.refinements = trial.refinements;
  result.notes = trial.notes;
  if (hypothesis.is_established) HoldToEstablished(result);
  if (result.judgement.failed()) result.transcript = std::move(trial.transcript);
  CleanUp(trial);
  return result;
}

// The same for failures with one cause, in every run.
std::string FindingId(const Result& failure) {
  const std::string& root = failure.judgement.root;
  return Lowercase(Hex(HashText(root.empty() ? failure.hypothesis.id : root) >> 40, 6));
}

Result Confirm(Workshop& workshop, Result first) {
  Hypothesis shrunk = first.hypothesis;
  const bool is_on_list = first.judgement.focus.IsNull() && shrunk.bindings.Has("list") &&
                          !FindPattern(shrunk.pattern)->writes;
  shrunk.bindings =
      Merged(shrunk.bindings, is_on_list ? Json{{"items", kFewestItems}} : first.judgement.focus);
  Result last = first;
  for (int repeats = 1; repeats < kRepeats;) {
    last = RunOnce(workshop, shrunk, /*is_fresh=*/true);
    if (last.judgement.failed() && (last.judgement.root == first.judgement.root ||
                                    shrunk.bindings == first.hypothesis.bindings)) {
      ++repeats;
    } else if (shrunk.bindings != first.hypothesis.bindings) {
      shrunk = first.hypothesis;
    } else {
      const std::string why = "it failed " + Counted(static_cast<std::uint64_t>(repeats), "time") +
                              ", and then not on fresh data: " + first.judgement.message;
      const bool is_cut_short = last.judgement.cause == Cause::kEnvironment;
      first.judgement = Inconclusive({Cause::kEnvironment,
                                      why + (is_cut_short ? "; " + last.judgement.message : ""),
                                      "run it while no other client writes"});
      first.transcript.clear();
      return first;
    }
  }
  last.judgement.focus = shrunk.bindings;
  last.hypothesis = first.hypothesis;
  last.refinements = first.refinements;
  last.repeats = kRepeats;
  last.finding = FindingId(last);
  return last;
}

}  // namespace

Result Verify(Workshop& workshop, const Hypothesis& hypothesis) {
  const auto start = std::chrono::steady_clock::now();
  Result result = RunOnce(workshop, hypothesis, /*is_fresh=*/false);
  if (result.judgement.failed() && FindingId(result) == hypothesis.finding) {
    result.finding = hypothesis.finding;
    result.repeats = 1;
    result.transcript.clear();
  } else if (result.judgement.failed()) {
    result = Confirm(workshop, std::move(result));
  }
  // A model may have misread the service; only a person can say that its relation should hold.
  if (result.judgement.failed() && hypothesis.origin == "model" && !hypothesis.is_established) {
    result.judgement =
        Ask(result.judgement, "Should this hold: " + hypothesis.wording, /*holds_if_yes=*/true);
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace gtest_mr::internal::explore
