// Lets a test program clean up before Ctrl-C, SIGTERM or SIGHUP ends it.
#pragma once

#include <functional>

namespace gtest_mr::internal {

// While one exists, such a signal has another thread call each guard's function, the latest first,
// and then takes its usual course. A second Ctrl-C takes it at once. With no guard, there is
// neither a handler nor a thread.
class InterruptGuard {
 public:
  explicit InterruptGuard(std::function<void()> clean_up);
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  // Waits, if the functions are being called. So it must hold no lock that they need.
  ~InterruptGuard();

  // Waits likewise, so that nothing more is created meanwhile.
  static void AwaitCleanup();

 private:
  friend class InterruptWatch;
  const std::function<void()> clean_up_;
};

}  // namespace gtest_mr::internal
