// What the program says beside its report, on the standard error.
#pragma once

#include "explore/loop/loop.h"

namespace gtest_mr::internal::explore {

void Say(const std::string& message);

// On a terminal, one line that is rewritten; elsewhere, a line now and then.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void Show(const Progress& progress);

 private:
  const bool is_terminal_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

// From now on Ctrl-C, a hang-up or a request to end sets the flag. A second one ends the program.
const std::atomic<bool>& CatchInterruptions();

}  // namespace gtest_mr::internal::explore
