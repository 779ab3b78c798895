// Whether a search that found no failure checked enough for its pass to mean something.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_set>

#include "gtest_mr/search/outcome.h"
#include "gtest_mr/search/search.h"

namespace gtest_mr::internal {

class Evidence {
 public:
  explicit Evidence(const Goal& goal) : goal_(goal) {}

  // The cases asked for: the author's count, or the runner's if that is lower.
  void SetCount(std::uint64_t count) { count_ = count; }

  void AddPinned(const CaseReport& report);
  void AddGenerated(const CaseReport& report, const Tape& tape) {
    if (report.status == Status::kPassed && report.executed > executed_)
      executed_ = report.executed;
    if (!has_enough_cases_) Remember(report, tape);
  }

  // Whether chance could still explain that nothing was executed, or no follow-up differed.
  bool WantsMoreCases(const Outcome& outcome) const;

  // Adds an error for each lack. It may have the subject generate inputs, but runs none.
  void ReportLacks(Subject& subject, std::uint64_t seed, Outcome& outcome) const;

 private:
  void Remember(const CaseReport& report, const Tape& tape);
  bool LacksExecutions() const;
  bool IsDomainUsedUp(Subject& subject, std::uint64_t seed) const;
  std::optional<Failure> TooFewCases(const Outcome& outcome) const;

  const Goal& goal_;
  std::uint64_t count_ = 0;
  Executed executed_ = Executed::kNothing;

  // Hashes, kept only until enough distinct cases have been checked.
  bool has_enough_cases_ = false;
  std::unordered_set<std::uint64_t> checked_cases_;
  std::unordered_set<std::uint64_t> inputs_;
  std::unordered_set<std::uint64_t> cases_that_drew_;
  std::uint64_t runs_that_drew_ = 0;
};

}  // namespace gtest_mr::internal
