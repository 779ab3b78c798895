#include "explore/state/gate.h"

#include "explore/patterns/catalogue.h"
#include "explore/state/recall.h"

namespace gtest_mr::internal::explore {
namespace {

// What a run learns on the way, such as which actions a state allows, it learns in whichever
// relation comes first. So the gate may meet an error that no established relation met before.
void WarnOfReportedErrors(const StoredState& stored, Exploration& exploration) {
  std::erase_if(exploration.server_errors, [&](const ServerError& error) {
    const std::string name = error.reply->call.operation->Name();
    if (!IsIn(name, stored.reported_errors)) return false;
    exploration.warnings.push_back(name + " still " + error.Fault() + ", as it did when explored");
    return true;
  });
}

}  // namespace

std::vector<const Entry*> GateEntries(const StoredState& stored) {
  std::vector<const Entry*> entries;
  for (const auto& [id, entry] : stored.entries) {
    if (entry.IsInGate()) entries.push_back(&entry);
  }
  std::ranges::stable_sort(entries, {}, [](const Entry* entry) {
    return std::ranges::find(Patterns(), entry->hypothesis.pattern, &Pattern::name) -
           Patterns().begin();
  });
  return entries;
}

Exploration Enforce(const Domain& domain, const Settings& settings, Protocol& protocol,
                    const StoredState& stored, RunPlan plan, const std::atomic<bool>& interrupted) {
  plan.explores = false;
  plan.learnt = stored.learnt;
  Exploration exploration = Explore(domain, settings, protocol, std::move(plan), interrupted);
  MarkKnownFaults(stored, exploration);
  WarnOfReportedErrors(stored, exploration);
  for (const Result& result : exploration.results) {
    if (IsSkipped(result))
      exploration.warnings.push_back(result.hypothesis.id + ": " + result.judgement.message);
  }
  const auto is_open = [](const Result& result) {
    return result.judgement.verdict != Verdict::kPass && !result.judgement.failed() &&
           !IsSkipped(result);
  };
  const auto open = std::ranges::find_if(exploration.results, is_open);
  if (open != exploration.results.end() && exploration.problem.empty()) {
    const auto count =
        static_cast<std::uint64_t>(std::ranges::count_if(exploration.results, is_open));
    const Judgement& judgement = open->judgement;
    exploration.problem = Counted(count, "established relation") +
                          " could not be decided, such as " + open->hypothesis.id + ": " +
                          judgement.message +
                          (judgement.remedy ? judgement.remedy : remedy::kExploreOrReject).Clause();
  }
  return exploration;
}

}  // namespace gtest_mr::internal::explore
