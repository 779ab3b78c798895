// What the models do for the analyst, the crafter and the verifier. They only propose: each
// proposal is checked against the document and the safety rules, and then runs like any other.
#pragma once

#include "explore/llm/consultant.h"
#include "explore/loop/loop.h"
#include "explore/patterns/catalogue.h"

namespace gtest_mr::internal::explore {

class ModelCounsel final : public Counsel {
 public:
  ModelCounsel(const Domain& domain, const Settings& settings, const std::atomic<bool>& interrupted)
      : domain_(domain), settings_(settings), consultant_(settings, interrupted) {}

  // The analyst's relations. Throws Error if a file of notes cannot be read.
  std::vector<Hypothesis> Propose(const Words& feedback);

  Json Advise(const Resource& resource, const Record& refusal) override;
  std::vector<Hypothesis> Reflect(std::vector<Result>& results) override;

  const Consultant& consultant() const { return consultant_; }

 private:
  const Domain& domain_;
  const Settings& settings_;
  Consultant consultant_;
  std::set<std::string> diagnosed_;
};

}  // namespace gtest_mr::internal::explore
