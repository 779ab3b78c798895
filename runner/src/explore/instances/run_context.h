// What all trials of a run share. Patterns see none of it.
#pragma once

#include "explore/executor/executor.h"
#include "explore/instances/knowledge.h"

namespace gtest_mr::internal::explore {

// Suggests values for a body that the rules could not get accepted.
class Adviser {
 public:
  virtual ~Adviser() = default;
  // An object of values by field, which may be empty.
  virtual Json Advise(const Resource& resource, const Record& refusal) = 0;
};

struct RunContext {
  const Domain& domain;
  const Settings& settings;
  Executor& executor;
  Knowledge knowledge{};
  Adviser* adviser = nullptr;
  std::map<std::string, Json> applicable{};  // the bindings that the patterns propose now, by id
};

inline Ledger& LedgerOf(const Trial& trial) { return trial.context.executor.ledger(); }

template <typename Use>
auto WithFacts(const Trial& trial, Use use) {
  return trial.context.knowledge.With(use);
}

inline void CountAcceptance(const Trial& trial, bool is_accepted) {
  WithFacts(trial, [&](Facts& facts) {
    ++facts.acceptance.sent;
    facts.acceptance.accepted += is_accepted ? 1 : 0;
  });
}

// Calls `use` under the lock, with the instances that the trial shares: its own, if it is fresh.
template <typename Use>
auto WithShared(Trial& trial, Use use) {
  return WithFacts(trial, [&](Facts& facts) {
    return use(trial.is_fresh() ? trial.own_instances : facts.shared);
  });
}

}  // namespace gtest_mr::internal::explore
