#include "explore/executor/turnstile.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <thread>

namespace gtest_mr::internal::explore {
namespace {

TEST(Turnstile, LetsRequestsPassSideBySide) {
  Turnstile turnstile;
  std::latch both(2);
  std::atomic<int> met = 0;
  const auto pass = [&] {
    const ScopeEnd passing = turnstile.Passing();
    both.arrive_and_wait();
    ++met;
  };
  std::thread other(pass);
  pass();
  other.join();
  EXPECT_EQ(met, 2);
}

TEST(Turnstile, NobodyIsBesideOneThatIsAlone) {
  Turnstile turnstile;
  std::atomic<int> inside = 0;
  std::atomic<int> disturbed = 0;
  const auto work = [&] {
    for (int step = 0; step < 300; ++step) {
      const bool is_alone = step % 3 == 0;
      const ScopeEnd turn = is_alone ? turnstile.Alone() : turnstile.Passing();
      ++inside;
      std::this_thread::yield();
      if (is_alone && inside != 1) ++disturbed;
      --inside;
    }
  };
  std::thread second(work);
  std::thread third(work);
  work();
  second.join();
  third.join();
  EXPECT_EQ(disturbed, 0);
}

}  // namespace
}  // namespace gtest_mr::internal::explore
