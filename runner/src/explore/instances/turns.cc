#include "explore/instances/turns.h"

namespace gtest_mr::internal::explore {

ScopeEnd Turns::Take(const std::string& name) {
  const std::thread::id self = std::this_thread::get_id();
  std::unique_lock lock(mutex_);
  while (holders_.contains(name)) {
    if (WaitsForThisThread(name)) return ScopeEnd([] {});
    awaited_[self] = name;
    released_.wait(lock);
    awaited_.erase(self);
  }
  holders_[name] = self;
  return ScopeEnd([this, name] {
    const std::lock_guard releasing(mutex_);
    holders_.erase(name);
    released_.notify_all();
  });
}

bool Turns::WaitsForThisThread(const std::string& name) const {
  auto holder = holders_.find(name);
  for (std::size_t steps = 0; holder != holders_.end() && steps <= awaited_.size(); ++steps) {
    if (holder->second == std::this_thread::get_id()) return true;
    const auto next = awaited_.find(holder->second);
    holder = next == awaited_.end() ? holders_.end() : holders_.find(next->second);
  }
  return false;
}

}  // namespace gtest_mr::internal::explore
