// Waiting for a write to show.
#include <algorithm>
#include <thread>

#include "explore/crafter/trial.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr double kShortWaitShare = 0.05;

}  // namespace

bool Trial::Poll(const Operation& operation, const std::function<bool()>& has_settled,
                 bool is_brief) {
  if (has_settled()) return true;
  const Patience patience =
      knowledge.With([&](Facts& facts) { return facts.patience[&operation]; });
  const bool is_full = patience.has_helped || (is_brief ? !patience.was_in_vain : !is_fresh_);
  const std::chrono::duration<double> longest(settings.settle_seconds *
                                              (is_full ? 1 : kShortWaitShare));
  const auto deadline = std::chrono::steady_clock::now() + longest;
  bool settled = false;
  for (auto pause = longest / 32; !settled && std::chrono::steady_clock::now() < deadline;) {
    std::this_thread::sleep_for(pause);
    pause = std::min(pause * 2, longest / 4);
    settled = has_settled();
  }
  knowledge.With([&](Facts& facts) {
    facts.patience[&operation].has_helped |= settled;
    facts.patience[&operation].was_in_vain |= !settled;
  });
  if (settled) Refined(operation.Name() + std::string(kPolled));
  return settled;
}

}  // namespace gtest_mr::internal::explore
