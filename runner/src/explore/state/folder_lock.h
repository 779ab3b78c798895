// Keeps runs that share a state folder out of each other's way.
#pragma once

#include <string>

namespace gtest_mr::internal::explore {

// Held until it ends.
class FolderLock {
 public:
  FolderLock(const std::string& folder, const std::string& name);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int file_;
};

}  // namespace gtest_mr::internal::explore
