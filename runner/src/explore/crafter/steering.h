// Chooses which awkward values go into the next body.
#pragma once

#include <map>
#include <optional>

#include "gtest_mr/bayes/naive_bayes.h"
#include "gtest_mr/choices/random.h"

namespace gtest_mr::internal::explore {

// A kind for some fields.
using Mixture = std::map<std::string, std::string>;

// Packs untried kinds into few bodies. Naive Bayes learns which kinds get a body refused, so that
// they do not keep the others from being checked.
class Steering {
 public:
  Steering(std::map<std::string, std::vector<std::string>> kinds, Random& random);

  // Nothing once every kind has been accepted, or refused on its own.
  std::optional<Mixture> Next();
  void Learn(const Mixture& mixture, bool is_accepted);

 private:
  Mixture Candidate(std::size_t most_fields);
  std::vector<std::string> RowOf(const Mixture& mixture) const;

  std::map<std::string, std::vector<std::string>> open_;
  Random& random_;
  NaiveBayes bayes_;
  std::size_t refusals_in_a_row_ = 0;
};

}  // namespace gtest_mr::internal::explore
