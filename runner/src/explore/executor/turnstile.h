// Lets requests through side by side, or one thread's alone. Threads may share it.
#pragma once

#include <condition_variable>
#include <mutex>

#include "explore/domain/values.h"

namespace gtest_mr::internal::explore {

class Turnstile {
 public:
  // For as long as a request is on its way beside others.
  ScopeEnd Passing();
  // Waits for those on their way, and keeps all others out. Its holder must not ask to pass.
  ScopeEnd Alone();

  // When the last one that passed beside others ended.
  std::chrono::steady_clock::time_point last_passed() const;

 private:
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  bool is_closed_ = false;
  int passing_ = 0;
  std::chrono::steady_clock::time_point last_passed_;
};

}  // namespace gtest_mr::internal::explore
