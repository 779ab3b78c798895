#include "explore/crafter/steering.h"

#include <algorithm>

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kCandidates = 24;

}  // namespace

Steering::Steering(std::map<std::string, std::vector<std::string>> kinds, Random& random)
    : open_(std::move(kinds)), random_(random) {
  // The plain body is known to be accepted.
  if (!open_.empty()) bayes_.Train(RowOf({}), "cover");
}

std::vector<std::string> Steering::RowOf(const Mixture& mixture) const {
  std::vector<std::string> row;
  row.reserve(open_.size());
  for (const auto& [field, kinds] : open_)
    row.push_back(mixture.contains(field) ? mixture.at(field) : "plain");
  return row;
}

Mixture Steering::Candidate(std::size_t most_fields) {
  Mixture mixture;
  for (const auto& [field, kinds] : open_) {
    if (!kinds.empty()) mixture[field] = kinds[random_.Below(kinds.size())];
  }
  while (mixture.size() > most_fields) {
    mixture.erase(
        std::next(mixture.begin(), static_cast<std::ptrdiff_t>(random_.Below(mixture.size()))));
  }
  return mixture;
}

std::optional<Mixture> Steering::Next() {
  // Each refusal shrinks the bet, down to one kind on its own, which is then settled either way.
  const std::size_t most_fields =
      std::max<std::size_t>(open_.size() >> std::min<std::size_t>(2 * refusals_in_a_row_, 32), 1);
  std::optional<Mixture> best;
  double best_yield = 0;
  for (std::size_t count = 0; count < kCandidates && !open_.empty(); ++count) {
    Mixture mixture = Candidate(most_fields);
    const double yield =
        static_cast<double>(mixture.size()) * bayes_.Posterior(RowOf(mixture), "cover");
    if (yield > best_yield) std::tie(best, best_yield) = std::pair(std::move(mixture), yield);
  }
  return best;
}

void Steering::Learn(const Mixture& mixture, bool is_accepted) {
  bayes_.Train(RowOf(mixture), is_accepted ? "cover" : "uncover");
  const bool is_settled = is_accepted || mixture.size() == 1;
  refusals_in_a_row_ = is_accepted ? 0 : refusals_in_a_row_ + 1;
  for (const auto& [field, kind] : mixture) {
    if (is_settled) std::erase(open_[field], kind);
  }
}

}  // namespace gtest_mr::internal::explore
