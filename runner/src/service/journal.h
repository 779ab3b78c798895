// A file of what a run creates, so that the next run can clean up if this one is killed.
//
// It has a JSON object on each line. A run holds a lock on its own, and removes it at the end.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "gtest_mr/json/json.h"

namespace gtest_mr::internal {

// Threads may share it. Nothing here throws, since a full disk must not keep a run from cleaning
// up.
class Journal {
 public:
  // `nonce` names the run, and its file in `folder`.
  Journal(std::string folder, std::string url, std::string nonce);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  // The first entry makes the file, unless Open has.
  void Open();
  void Add(const Json& entry);
  // Why an entry could not be written, or empty.
  std::string Failure() const;

  // The entries of runs on the same URL that ended without cleaning up, their heads included.
  // Those files are then this run's, to remove with its own.
  std::vector<Json> Inherit();

  // There is nothing left to clean up.
  void Remove();

 private:
  void Write(const Json& entry);

  const std::string folder_;
  const std::string url_;
  const std::string nonce_;
  mutable std::recursive_mutex mutex_;
  int file_ = -1;
  std::string failure_;
  std::vector<std::pair<std::string, int>> held_;  // paths, and the descriptors that lock them
};

}  // namespace gtest_mr::internal
