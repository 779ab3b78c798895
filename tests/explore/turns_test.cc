#include "explore/instances/turns.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>

namespace gtest_mr::internal::explore {
namespace {

TEST(Turns, OneThreadAtATimeHasAName) {
  Turns turns;
  int count = 0;
  const auto work = [&] {
    for (int step = 0; step < 500; ++step) {
      const ScopeEnd turn = turns.Take("count");
      const ScopeEnd again = turns.Take("count");
      const int before = count;
      std::this_thread::yield();
      count = before + 1;
    }
  };
  std::thread other(work);
  work();
  other.join();
  EXPECT_EQ(count, 1000);
}

TEST(Turns, TwoThatNeedEachOtherBothFinish) {
  Turns turns;
  std::latch both_hold(2);
  std::atomic<int> finished = 0;
  const auto work = [&](const char* own, const char* needed) {
    const ScopeEnd first = turns.Take(own);
    both_hold.arrive_and_wait();
    const ScopeEnd second = turns.Take(needed);
    ++finished;
  };
  std::thread other(work, "a", "b");
  work("b", "a");
  other.join();
  EXPECT_EQ(finished, 2);
}

}  // namespace
}  // namespace gtest_mr::internal::explore
