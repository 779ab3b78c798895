// A file of what a run creates, so that the next run can clean up if this one is killed.
//
// It has a JSON object on each line. A run holds a lock on its own, and removes it at the end.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "gtest_mr/json/json.h"

namespace gtest_mr::internal::explore {

class Journal {
 public:
  Journal(const std::string& state_folder, std::string url, std::string nonce);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  // Both throw Error if the file cannot be written. Threads may add at once.
  void Open();
  void Add(const Json& entry);

  // The entries of runs on the same URL that ended without cleaning up, their heads included.
  // Those files are then this run's, to remove with its own.
  std::vector<Json> Inherit();

  // There is nothing left to clean up.
  void Remove();

 private:
  const std::string folder_;
  const std::string url_;
  const std::string nonce_;
  std::mutex mutex_;
  int file_ = -1;
  std::vector<std::pair<std::string, int>> held_;  // paths, and the descriptors that lock them
};

}  // namespace gtest_mr::internal::explore
