#include "explore/executor/turnstile.h"

namespace gtest_mr::internal::explore {

ScopeEnd Turnstile::Passing() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !is_closed_; });
  ++passing_;
  return ScopeEnd([this] {
    const std::lock_guard ending(mutex_);
    last_passed_ = std::chrono::steady_clock::now();
    if (--passing_ == 0) changed_.notify_all();
  });
}

ScopeEnd Turnstile::Alone() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !is_closed_; });
  is_closed_ = true;
  changed_.wait(lock, [&] { return passing_ == 0; });
  return ScopeEnd([this] {
    const std::lock_guard ending(mutex_);
    is_closed_ = false;
    changed_.notify_all();
  });
}

std::chrono::steady_clock::time_point Turnstile::last_passed() const {
  const std::lock_guard lock(mutex_);
  return last_passed_;
}

}  // namespace gtest_mr::internal::explore
