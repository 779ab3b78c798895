#include "explore/cli/terminal.h"

#include <unistd.h>

#include <csignal>
#include <iostream>

#include "gtest_mr/support/secrets.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

std::atomic<bool> is_interrupted = false;

void OnInterruption(int /*signal*/) {
  constexpr std::string_view kMessage =
      "\ngtest-mr: cleaning up; interrupt again to leave that to the next run\n";
  is_interrupted = true;
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
}

}  // namespace

void Say(const std::string& message) {
  std::cerr << "gtest-mr: " + Legible(Masked(message)) + "\n";
}

ProgressLine::ProgressLine() : is_terminal_(isatty(STDERR_FILENO) == 1) {}

ProgressLine::~ProgressLine() {
  if (is_terminal_) std::cerr << kEraseLine;
}

void ProgressLine::Show(const Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  const bool is_new_phase = progress.done == progress.total && is_terminal_;
  if (!is_new_phase && now - last_ < std::chrono::milliseconds(is_terminal_ ? 100 : 10'000)) return;
  last_ = now;
  const std::string line = progress.phase + ": " + Grouped(progress.done) + " of " +
                           Counted(progress.total, "relation") + ", " + Grouped(progress.failed) +
                           " failed, " + Counted(progress.requests, "request");
  std::cerr << (is_terminal_ ? kEraseLine + line : line + "\n");
}

const std::atomic<bool>& CatchInterruptions() {
  struct sigaction action {};
  action.sa_handler = OnInterruption;
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  // A reader of the output that has gone, or a limit on files, must not keep the run from cleaning
  // up.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return is_interrupted;
}

}  // namespace gtest_mr::internal::explore
