#include "explore/memory/recall.h"

#include <algorithm>
#include <filesystem>

#include "explore/memory/transcript.h"
#include "explore/model/fingerprint.h"
#include "explore/model/values.h"
#include "explore/patterns/pattern.h"
#include "explore/verifier/evidence.h"
#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/support/hash.h"

namespace gtest_mr::internal::explore {
namespace {

namespace fs = std::filesystem;

// These run every time. They are few, and if one no longer passes, all the others run too.
constexpr std::string_view kSentinelPatterns =
    "create-get collection-add collection-delete foreign-read steps";

// Empty if the document no longer has one of them.
std::string DocumentOf(const Domain& domain, const Hypothesis& hypothesis) {
  std::string all;
  for (const std::string& name : hypothesis.operations) {
    const Operation* const operation = domain.document.Find(name);
    if (operation == nullptr) return "";
    all += FingerprintOf(*operation);
  }
  return Lowercase(Hex(HashText(all) >> 16, 12));
}

bool IsInScope(const Domain& domain, const Hypothesis& hypothesis) {
  return std::ranges::none_of(hypothesis.operations, [&](const std::string& name) {
    const Operation* const operation = domain.document.Find(name);
    return operation == nullptr || domain.excluded.contains(operation);
  });
}

// A user's own relation has been before a person already.
bool NeedsPerson(const Hypothesis& hypothesis) {
  const Pattern* const pattern = FindPattern(hypothesis.pattern);
  if (hypothesis.origin == "user") return false;
  // No rule can tell what a model's relation is about.
  return hypothesis.origin == "model" || pattern == nullptr ||
         IsAmong(pattern->family, "arithmetic permissions");
}

bool IsRewritten(const Entry& entry, const Hypothesis& proposal) {
  return proposal.origin == "user" && proposal.pattern == "steps" &&
         proposal.bindings != entry.hypothesis.bindings;
}

Standing StandingAfter(const Result& result) {
  const Judgement& judgement = result.judgement;
  if (judgement.verdict == Verdict::kPass)
    return NeedsPerson(result.hypothesis) ? Standing::kWaiting : Standing::kEstablished;
  if (judgement.failed() || !judgement.question.empty()) return Standing::kWaiting;
  return judgement.verdict == Verdict::kWithdrawn ? Standing::kWithdrawn : Standing::kOpen;
}

void AddFeedbackOn(const Result& result, Memory& memory) {
  const Hypothesis& hypothesis = result.hypothesis;
  for (const std::string& step : result.refinements)
    memory.AddFeedback(hypothesis.subject + ": " + step);
  if (hypothesis.origin == "model" && result.judgement.verdict != Verdict::kPass) {
    memory.AddFeedback(hypothesis.id + ": \"" + hypothesis.wording + "\" did not pass");
  }
}

void Absorb(const Result& result, const Domain& domain, const Settings& settings, Memory& memory) {
  const Judgement& judgement = result.judgement;
  const auto [found, is_new] =
      memory.entries.try_emplace(result.hypothesis.id, Entry{result.hypothesis});
  Entry& entry = found->second;
  // A run that could not try it says nothing of it.
  if ((!is_new && judgement.verdict == Verdict::kInconclusive && judgement.question.empty()) ||
      entry.standing == Standing::kRejected)
    return;
  const std::string document = DocumentOf(domain, result.hypothesis);
  const bool is_reopened = !is_new && (IsRewritten(entry, result.hypothesis) ||
                                       (document != entry.document && !entry.is_reviewed));
  const std::string verdict = NameOf(judgement.verdict);
  const bool has_changed = is_new || is_reopened || verdict != entry.verdict ||
                           result.finding != entry.hypothesis.finding;
  if (is_reopened) entry.Chronicle("reopened, since its wording or the document changed");
  if (!entry.IsInGate() || is_reopened) {
    for (const std::string& step : result.refinements) {
      if (is_new || std::ranges::count(entry.hypothesis.refinements, step) == 0)
        entry.Chronicle("refined: " + step);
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
  entry.hypothesis.finding = result.finding;
  AddFeedbackOn(result, memory);
  // Markers differ from run to run, so rewriting the rest would only make noise in a diff.
  if (!has_changed) return;
  entry.verdict = verdict;
  entry.message = judgement.message;
  entry.evidence = judgement.exhibits.empty() ? "" : EvidenceText(result, settings);
  entry.question = judgement.question;
  entry.holds_if_yes = judgement.holds_if_yes;
  entry.focus = judgement.focus;
  entry.Chronicle(verdict + ": " + judgement.message);
}

}  // namespace

Hypothesis Enforced(const Entry& entry) {
  Hypothesis hypothesis = entry.hypothesis;
  // A known fault may be mended in a way that needs a refinement.
  hypothesis.is_established =
      entry.standing == Standing::kEstablished || entry.hypothesis.origin == "model";
  return hypothesis;
}

Errand Recalling(const Memory& memory, const Domain& domain, std::uint64_t seed,
                 std::vector<Hypothesis> proposals, bool is_afresh) {
  // What feedback or a model once proposed runs again, whether or not it is proposed now.
  for (const auto& [id, entry] : memory.entries) {
    const bool is_worth_it = entry.IsInGate() || entry.standing == Standing::kWaiting;
    const bool was_removed =
        (entry.hypothesis.origin == "user" && entry.hypothesis.pattern == "steps") ||
        (DocumentOf(domain, entry.hypothesis) != entry.document && !entry.is_reviewed);
    if (is_worth_it && !was_removed && IsInScope(domain, entry.hypothesis) &&
        std::ranges::count(proposals, id, &Hypothesis::id) == 0) {
      proposals.push_back(entry.hypothesis);
    }
  }
  Errand errand;
  errand.learnt = is_afresh ? Json::Object() : memory.learnt;
  for (const auto& [id, entry] : memory.entries) {
    if (entry.standing == Standing::kRejected) errand.settled.insert(id);
  }
  for (const Hypothesis& proposal : proposals) {
    const auto found = memory.entries.find(proposal.id);
    const Entry* const entry = found == memory.entries.end() ? nullptr : &found->second;
    const bool stands = entry != nullptr && !IsRewritten(*entry, proposal) &&
                        (entry->is_reviewed || DocumentOf(domain, proposal) == entry->document);
    if (errand.settled.contains(proposal.id)) continue;
    const bool is_kept =
        stands && (entry->IsInGate() || (entry->standing != Standing::kOpen && !is_afresh &&
                                         entry->hypothesis.seed == seed));
    const Hypothesis hypothesis = !is_kept            ? proposal
                                  : entry->IsInGate() ? Enforced(*entry)
                                                      : entry->hypothesis;
    const bool has_passed = is_kept && entry->verdict == "pass";
    // Another seed asks for other data.
    const bool may_rest = is_kept && !is_afresh && entry->hypothesis.seed == seed &&
                          entry->document == DocumentOf(domain, proposal) &&
                          !IsAmong(proposal.pattern, kSentinelPatterns);
    if (may_rest && (has_passed || entry->standing == Standing::kWithdrawn)) {
      Result& result = errand.remembered.emplace_back(
          Result{hypothesis, has_passed ? Pass("") : Withdraw(""), hypothesis.refinements});
      result.judgement.message = "in an earlier run: " + entry->message;
      result.is_remembered = true;
      continue;
    }
    if (has_passed) errand.sentinels.insert(hypothesis.id);
    errand.hypotheses.push_back(hypothesis);
  }
  return errand;
}

void MarkKnownFaults(const Memory& memory, Exploration& exploration) {
  for (Result& result : exploration.results) {
    const auto entry = memory.entries.find(result.hypothesis.id);
    if (entry == memory.entries.end() || entry->second.standing != Standing::kKnown) continue;
    // Another fault under the same relation is not known.
    result.is_known_fault =
        result.judgement.failed() && result.finding == entry->second.hypothesis.finding;
    if (result.judgement.verdict == Verdict::kPass)
      exploration.warnings.push_back(result.hypothesis.id +
                                     " passes, so its known fault may be mended");
  }
}

std::size_t Remember(const Domain& domain, const Settings& settings,
                     const Exploration& exploration) {
  std::size_t waiting = 0;
  UpdateMemory(settings.state, [&](Memory& memory) {
    std::set<std::string> saved;
    for (const Result& result : exploration.results) {
      if (result.is_remembered) continue;
      const auto before = memory.entries.find(result.hypothesis.id);
      const bool is_new_fault = before != memory.entries.end() &&
                                before->second.standing == Standing::kKnown &&
                                result.judgement.failed() && !result.is_known_fault;
      if (is_new_fault) before->second.standing = Standing::kWaiting;
      Absorb(result, domain, settings, memory);
      if (!result.transcript.empty() && saved.insert(result.finding).second)
        SaveTranscript(settings, result);
    }
    std::erase_if(memory.entries, [&](const auto& entry) {
      return !entry.second.is_reviewed && DocumentOf(domain, entry.second.hypothesis).empty();
    });
    memory.learnt = Merged(memory.learnt, exploration.learnt);
    std::error_code ignored;
    const std::string spec = Url::Parse(settings.spec)
                                 ? MaskedByNameAndValue(settings.spec)
                                 : fs::proximate(settings.spec, settings.state, ignored).string();
    memory.run = {{"spec", spec},
                  {"title", domain.document.title},
                  {"seed", settings.seed},
                  {"requests", exploration.traffic.requests}};
    for (const Verdict verdict :
         {Verdict::kPass, Verdict::kFail, Verdict::kInconclusive, Verdict::kWithdrawn})
      memory.run[NameOf(verdict)] = exploration.Count(verdict);
    waiting = static_cast<std::size_t>(
        std::ranges::count(memory.entries, Standing::kWaiting,
                           [](const auto& entry) { return entry.second.standing; }));
  });
  return waiting;
}

std::string RememberedSpec(const Memory& memory, const std::string& folder) {
  const Json spec = ValueOf(memory.run, "spec");
  if (!spec.IsString()) return "";
  return Url::Parse(spec.AsString())
             ? spec.AsString()
             : (fs::path(folder) / spec.AsString()).lexically_normal().string();
}

}  // namespace gtest_mr::internal::explore
