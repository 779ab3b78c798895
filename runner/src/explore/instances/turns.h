// Lets one worker at a time do a named piece of work, such as learning one recipe.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "explore/domain/values.h"

namespace gtest_mr::internal::explore {

class Turns {
 public:
  // Waits until no other thread has the name. One piece of work may need another, so where waiting
  // would never end it does not wait, and the work is done twice.
  ScopeEnd Take(const std::string& name);

 private:
  bool WaitsForThisThread(const std::string& name) const;

  std::mutex mutex_;
  std::condition_variable released_;
  std::map<std::string, std::thread::id> holders_;
  std::map<std::thread::id, std::string> awaited_;
};

}  // namespace gtest_mr::internal::explore
