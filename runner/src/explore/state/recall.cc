#include "explore/state/recall.h"

#include "explore/domain/fingerprint.h"
#include "gtest_mr/http/masked_json.h"
#include "gtest_mr/support/secrets.h"

namespace gtest_mr::internal::explore {
namespace {

bool IsInScope(const Domain& domain, const Hypothesis& hypothesis) {
  return std::ranges::none_of(hypothesis.operations, [&](const std::string& name) {
    const Operation* const operation = domain.FindOperation(name);
    return operation == nullptr || operation->exclusion.has_value();
  });
}

// A placeholder that a model wrote must not become a secret.
Hypothesis Restored(const Entry& entry) {
  Hypothesis hypothesis = entry.hypothesis;
  if (hypothesis.origin != Origin::kModel) hypothesis.bindings = UnmaskedJson(hypothesis.bindings);
  // These are only compared with what a run sees, and never sent.
  for (Refinement& step : hypothesis.refinements)
    step = {step.kind, Unmasked(step.field), UnmaskedJson(step.value)};
  return hypothesis;
}

}  // namespace

Hypothesis Enforced(const Entry& entry) {
  Hypothesis hypothesis = Restored(entry);
  // A known fault may be mended in a way that needs a refinement.
  hypothesis.is_established =
      entry.standing == Standing::kEstablished || entry.hypothesis.origin == Origin::kModel;
  return hypothesis;
}

RunPlan Recalling(const StoredState& stored, const Domain& domain, std::uint64_t seed,
                  std::vector<Hypothesis> proposals, bool is_afresh) {
  std::set<std::string> proposed;
  for (const Hypothesis& proposal : proposals) proposed.insert(proposal.id);
  // What feedback or a model once proposed runs again, whether or not it is proposed now.
  for (const auto& [id, entry] : stored.entries) {
    const bool is_worth_it = entry.IsInGate() || entry.standing == Standing::kWaiting;
    const bool was_removed =
        (entry.hypothesis.origin == Origin::kUser && entry.hypothesis.pattern == "steps") ||
        (DocumentOf(domain, entry.hypothesis) != entry.document && !entry.is_reviewed);
    if (is_worth_it && !was_removed && IsInScope(domain, entry.hypothesis) &&
        !proposed.contains(id))
      proposals.push_back(Restored(entry));
  }
  RunPlan plan;
  plan.learnt = is_afresh ? Json::Object() : stored.learnt;
  for (const auto& [id, entry] : stored.entries) {
    if (entry.standing == Standing::kRejected) plan.settled.insert(id);
  }
  for (const Hypothesis& proposal : proposals) {
    const auto found = stored.entries.find(proposal.id);
    const Entry* const entry = found == stored.entries.end() ? nullptr : &found->second;
    const bool stands = entry != nullptr && !IsRewritten(*entry, proposal) &&
                        (entry->is_reviewed || DocumentOf(domain, proposal) == entry->document);
    if (plan.settled.contains(proposal.id)) continue;
    if (stands && entry->IsInGate()) {
      plan.hypotheses.push_back(Enforced(*entry));
      continue;
    }
    // Another seed asks for other data.
    const bool is_kept = stands && entry->standing == Standing::kWaiting && !is_afresh &&
                         entry->hypothesis.seed == seed;
    plan.hypotheses.push_back(is_kept ? Restored(*entry) : proposal);
  }
  return plan;
}

void MarkKnownFaults(const StoredState& stored, Exploration& exploration) {
  for (Result& result : exploration.results) {
    const auto entry = stored.entries.find(result.hypothesis.id);
    if (entry == stored.entries.end() || entry->second.standing != Standing::kKnown) continue;
    // Another fault under the same relation is not known.
    result.is_known_fault =
        result.judgement.failed() && result.finding == entry->second.hypothesis.finding;
    if (result.judgement.verdict == Verdict::kPass)
      exploration.warnings.push_back(result.hypothesis.id +
                                     " passes, so its known fault may have been fixed; once "
                                     "`explore` has seen that, the gate checks it again");
  }
}

std::string DocumentOf(const Domain& domain, const Hypothesis& hypothesis) {
  std::string all;
  for (const std::string& name : hypothesis.operations) {
    const Operation* const operation = domain.FindOperation(name);
    if (operation == nullptr) return "";
    all += FingerprintOf(*operation);
  }
  return Lowercase(Hex(HashText(all) >> 16, 12));
}

bool IsRewritten(const Entry& entry, const Hypothesis& proposal) {
  return proposal.origin == Origin::kUser && proposal.pattern == "steps" &&
         MaskedJson(proposal.bindings) != MaskedJson(entry.hypothesis.bindings);
}

}  // namespace gtest_mr::internal::explore
