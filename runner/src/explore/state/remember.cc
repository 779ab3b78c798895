#include "explore/state/remember.h"

#include <cstdlib>
#include <filesystem>

#include "explore/patterns/catalogue.h"
#include "explore/protocols/rest/document.h"
#include "explore/state/recall.h"
#include "explore/state/transcript.h"
#include "explore/verifier/evidence.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/secrets.h"

namespace gtest_mr::internal::explore {
namespace {

namespace fs = std::filesystem;

// A user's own relation has been before a person already.
bool NeedsPerson(const Hypothesis& hypothesis) {
  const Pattern* const pattern = FindPattern(hypothesis.pattern);
  if (hypothesis.origin == Origin::kUser) return false;
  // No rule can tell what a model's relation is about.
  return hypothesis.origin == Origin::kModel || pattern == nullptr ||
         IsAmong(pattern->family, "arithmetic permissions");
}

Standing StandingAfter(const Result& result) {
  const Judgement& judgement = result.judgement;
  if (!result.held_back.empty()) return Standing::kOpen;
  if (judgement.verdict == Verdict::kPass)
    return NeedsPerson(result.hypothesis) ? Standing::kWaiting : Standing::kEstablished;
  if (judgement.failed() || !judgement.question.empty()) return Standing::kWaiting;
  return judgement.verdict == Verdict::kWithdrawn ? Standing::kWithdrawn : Standing::kOpen;
}

// The words of a verdict have ids and markers, so only a new verdict is news to a model.
void AddFeedbackOn(const Result& result, bool is_new_verdict, StoredState& stored) {
  const Hypothesis& hypothesis = result.hypothesis;
  const Judgement& judgement = result.judgement;
  for (const Refinement& step : result.refinements)
    stored.AddFeedback(hypothesis.subject + ": " + TextOf(step));
  if (hypothesis.origin != Origin::kModel || judgement.verdict == Verdict::kPass ||
      judgement.cause == Cause::kEnvironment || !is_new_verdict)
    return;
  const bool has_failed = judgement.failed() || !judgement.violation.empty();
  stored.AddFeedback(hypothesis.id + ": \"" + hypothesis.wording + "\", which calls " +
                     Joined(hypothesis.operations, ", ") +
                     (has_failed ? ", failed: " : ", was not decided: ") +
                     (judgement.violation.empty() ? judgement.message : judgement.violation));
}

void Absorb(const Result& result, const Domain& domain, const Settings& settings,
            StoredState& stored) {
  const Judgement& judgement = result.judgement;
  const auto [found, is_new] =
      stored.entries.try_emplace(result.hypothesis.id, Entry{result.hypothesis});
  Entry& entry = found->second;
  // A run that could not try it says nothing of it.
  if ((!is_new && judgement.verdict == Verdict::kInconclusive && judgement.question.empty()) ||
      entry.standing == Standing::kRejected)
    return;
  const std::string document = DocumentOf(domain, result.hypothesis);
  const bool is_reopened = !is_new && (IsRewritten(entry, result.hypothesis) ||
                                       (document != entry.document && !entry.is_reviewed));
  const Verdict verdict = judgement.verdict;
  const bool has_changed = is_new || is_reopened || verdict != entry.verdict ||
                           result.finding != entry.hypothesis.finding;
  if (is_reopened) entry.Chronicle("reopened, since its wording or the document changed");
  if (!entry.IsInGate() || is_reopened) {
    for (const Refinement& step : result.refinements) {
      if (is_new || !IsIn(step, entry.hypothesis.refinements))
        entry.Chronicle("refined: " + TextOf(step));
    }
    entry.hypothesis = result.hypothesis;
    entry.hypothesis.refinements = result.refinements;
    entry.hypothesis.seed = result.hypothesis.seed.value_or(settings.seed);
    entry.standing = StandingAfter(result);
    entry.is_reviewed = false;
  } else if (entry.standing == Standing::kKnown && judgement.verdict == Verdict::kPass) {
    entry.standing = Standing::kEstablished;
    entry.hypothesis.refinements = result.refinements;
  }
  entry.document = document;
  entry.hypothesis.is_proven |= verdict == Verdict::kPass;
  entry.hypothesis.finding = result.finding;
  AddFeedbackOn(result, has_changed, stored);
  // Markers differ from run to run, so rewriting the rest would only make noise in a diff.
  if (!has_changed) return;
  entry.verdict = verdict;
  entry.message = judgement.message;
  const bool has_evidence =
      !judgement.exhibits.empty() && (judgement.failed() || !judgement.violation.empty());
  entry.evidence = !has_evidence ? "" : EvidenceText(result, settings);
  entry.question = judgement.question;
  entry.holds_if_yes = judgement.holds_if_yes;
  entry.focus = judgement.focus;
  entry.Chronicle(NameOf(verdict) + std::string(": ") + judgement.message);
}

// A run that tried only some relations may have missed an error that is still there.
void NoteServerErrors(const Settings& settings, const Exploration& exploration, Words& reported) {
  if (settings.only.empty() && exploration.stop_reason.empty()) {
    for (const auto& [operation, usage] : exploration.traffic.operations) {
      if (usage.calls > 0) std::erase(reported, operation->Name());
    }
  }
  for (const ServerError& error : exploration.server_errors)
    AddOnce(reported, error.reply->call.operation->Name());
  std::ranges::sort(reported);
}

// Only a variable of our own is read, so that a state file cannot send out any other.
std::string SecretOfSpec(const std::string& variable) {
  const bool is_own = variable.starts_with("MR_");
  const char* const value = is_own ? std::getenv(variable.c_str()) : nullptr;
  if (value != nullptr && *value != '\0') return value;
  throw Error("the URL of the last exploration's document has a secret, which is not stored; " +
              (is_own ? "set " + variable + ", or " : "") + "name the document");
}

}  // namespace

std::size_t Remember(const Domain& domain, const Settings& settings,
                     const Exploration& exploration) {
  std::size_t waiting = 0;
  UpdateState(settings.state, [&](StoredState& stored) {
    std::set<std::string> saved;
    for (const Result& result : exploration.results) {
      const auto before = stored.entries.find(result.hypothesis.id);
      const bool is_new_fault = before != stored.entries.end() &&
                                before->second.standing == Standing::kKnown &&
                                result.judgement.failed() && !result.is_known_fault;
      if (is_new_fault) before->second.standing = Standing::kWaiting;
      Absorb(result, domain, settings, stored);
      if (const Json moves = MovesShownBy(result, exploration.machines); !moves.IsNull())
        stored.entries.at(result.hypothesis.id).moves = moves;
      if (!result.transcript.empty() && !saved.contains(result.finding) &&
          SaveTranscript(domain, settings, result))
        saved.insert(result.finding);
    }
    std::erase_if(stored.entries, [&](const auto& entry) {
      return !entry.second.is_reviewed && DocumentOf(domain, entry.second.hypothesis).empty();
    });
    stored.learnt = Merged(stored.learnt, exploration.learnt);
    NoteServerErrors(settings, exploration, stored.reported_errors);
    std::error_code ignored;
    const std::string spec = settings.spec.empty() || IsUrl(settings.spec)
                                 ? Masked(settings.spec)
                                 : fs::proximate(settings.spec, settings.state, ignored).string();
    stored.run = {{"spec", spec},
                  {"title", Masked(domain.document.title)},
                  {"seed", settings.seed},
                  {"requests", exploration.traffic.requests}};
    if (!settings.IsRest()) stored.run["protocol"] = settings.protocol;
    for (const Verdict verdict :
         {Verdict::kPass, Verdict::kFail, Verdict::kInconclusive, Verdict::kWithdrawn})
      stored.run[NameOf(verdict)] = exploration.Count(verdict);
    waiting = static_cast<std::size_t>(
        std::ranges::count(stored.entries, Standing::kWaiting,
                           [](const auto& entry) { return entry.second.standing; }));
  });
  return waiting;
}

std::string UsualSpec(const StoredState& stored, Settings& settings) {
  if (settings.protocol.empty() && stored.run.Has("protocol"))
    settings.protocol = stored.run["protocol"].Text();
  if (!settings.spec.empty()) return settings.spec;
  const Json spec = ValueOf(stored.run, "spec");
  if (!spec.IsString() || spec.AsString().empty()) return "";
  if (spec.AsString().find("://") == std::string::npos)
    return (fs::path(settings.state) / spec.AsString()).lexically_normal().string();
  AddGivenSecrets(settings);
  std::string url;
  for (const TextPart& part : SplitAtPlaceholders(Unmasked(spec.AsString())))
    url += part.is_variable ? SecretOfSpec(part.text) : part.text;
  return url;
}

}  // namespace gtest_mr::internal::explore
