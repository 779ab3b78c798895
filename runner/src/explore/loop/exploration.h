// The loop: rounds of crafting, executing and verifying, until nothing new is learnt.
#pragma once

#include "explore/domain/beliefs.h"
#include "explore/instances/leftovers.h"

namespace gtest_mr::internal::explore {

struct Progress {
  std::string phase;
  std::size_t done = 0;
  std::size_t total = 0;
  std::size_t failed = 0;
  std::uint64_t requests = 0;
};

// Gives the loop more than rules can. Its proposals run, and are judged, like any other.
class Counsel : public Adviser {
 public:
  // After a round. It may add to the results' notes, but not change a verdict.
  virtual std::vector<Hypothesis> Reflect(std::vector<Result>& results) = 0;
};

struct RunPlan {
  std::vector<Hypothesis> hypotheses;
  bool explores = true;             // false to run those relations as they are, and nothing more
  Json learnt = Json::Object();     // by an earlier run
  std::set<std::string> settled{};  // ids that feedback must not propose
  Counsel* counsel = nullptr;
  std::function<void(const Progress&)> show_progress{};
};

// All that the reports say.
struct Exploration {
  std::string command;
  std::vector<Result> results{};
  std::vector<ServerError> server_errors{};
  std::vector<Leftover> left_behind{};
  Traffic traffic{};
  Acceptance acceptance{};
  std::vector<std::string> volatile_fields{};
  std::vector<std::string> fields_never_accepted{};
  std::map<std::string, std::vector<Json>> states_reached{};  // by resource
  std::vector<Belief> conclusions{};  // of the analyst for a plan, and else of the experiments
  Json learnt = Json::Object();
  Json model_use{};
  std::vector<std::string> warnings{};
  std::string stop_reason{};  // if it ended early
  std::string loss{};         // of the service or a login; then no verdict is to be trusted
  std::string problem{};      // why its evidence is not enough for a pass; with the remedy
  std::size_t waiting = 0;    // for a review
  int rounds = 0;
  std::chrono::system_clock::time_point started = std::chrono::system_clock::now();
  double seconds = 0;

  std::size_t Count(Verdict verdict) const;
  // 0, 1 or 2.
  int ExitCode() const;
};

// Removes what it made before it returns, also once `interrupted` is set.
Exploration Explore(const Domain& domain, const Settings& settings, Protocol& protocol,
                    RunPlan plan, const std::atomic<bool>& interrupted);

}  // namespace gtest_mr::internal::explore
