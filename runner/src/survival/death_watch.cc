#include "survival/death_watch.h"

#include <unistd.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <string>
#include <utility>

#include "gtest_mr/support/text.h"
#include "gtest_mr/survival/immediate_exit.h"

namespace gtest_mr::internal {

// In shared memory. Most tests pass and have nothing to say, and a line here costs far less than a
// new witness. The pointers hold in the witness too, since it is a copy of this process.
struct DeathWatch::Log {
  using Clock = std::chrono::steady_clock;

  struct Pass {
    const testing::TestInfo* test;
    std::int64_t milliseconds;
  };

  const testing::TestSuite* suite;
  const testing::TestInfo* running;
  Clock::time_point start;
  std::size_t pass_count;
  std::array<Pass, 4096> passes;

  std::string Place() const {
    if (running != nullptr) return std::string(running->test_suite_name()) + "." + running->name();
    if (suite != nullptr) return std::string("the set-up or tear-down of suite ") + suite->name();
    return "a global environment, or other code outside the tests";
  }
};

DeathWatch::DeathWatch(std::optional<double> timeout, DeathReporter report)
    : timeout_(timeout),
      report_(std::move(report)),
      log_(*static_cast<Log*>(MapSharedWithWitness(sizeof(Log)))) {
  EndPlainTest();  // maps the rest of the shared memory, while an error can still be reported
}

void DeathWatch::Take(const Testimony& testimony) const {
  Interruption interruption{testimony, log_.Place(), log_.running, {}};
  for (const Log::Pass& pass : std::span(log_.passes).first(log_.pass_count)) {
    interruption.milliseconds[pass.test] = pass.milliseconds;
  }
  if (log_.running != nullptr) {
    interruption.milliseconds[log_.running] =
        (Log::Clock::now() - log_.start) / std::chrono::milliseconds(1);
  }
  // The reports first, since printing may block.
  if (report_) report_(interruption);
  PrintTestimony(testimony, interruption.place);
}

void DeathWatch::CatchUp() {
  if (!behind_.exchange(false) || !report_) return;
  RenewWitness();
  log_.pass_count = 0;
}

void DeathWatch::OnTestProgramStart(const testing::UnitTest& /*unit*/) {
  StartWatching(timeout_, [this](const Testimony& testimony) { Take(testimony); });
}

void DeathWatch::OnTestIterationStart(const testing::UnitTest& /*unit*/, int iteration) {
  if (iteration > 0) behind_ = true;
  CatchUp();
}

void DeathWatch::OnTestSuiteStart(const testing::TestSuite& suite) {
  CatchUp();
  log_.suite = &suite;
}

void DeathWatch::OnTestStart(const testing::TestInfo& test) {
  log_.start = Log::Clock::now();
  log_.running = &test;
  CatchUp();
  StartPlainTest();
}

void DeathWatch::OnTestPartResult(const testing::TestPartResult& part) {
  constexpr std::size_t kLongestMessage = std::size_t{64} << 10;
  if (part.passed()) return;
  behind_ = true;
  if (!part.failed()) return;
  TellWitness({part.file_name() == nullptr ? "" : part.file_name(), part.line_number(),
               Shortened(part.message(), kLongestMessage), part.fatally_failed()});
}

void DeathWatch::OnTestEnd(const testing::TestInfo& test) {
  EndPlainTest();
  const testing::TestResult& result = *test.result();
  if (behind_ || result.test_property_count() > 0 || log_.pass_count == log_.passes.size()) {
    behind_ = true;
    CatchUp();
  } else {
    log_.passes[log_.pass_count] = {&test, result.elapsed_time()};
    ++log_.pass_count;
  }
  log_.running = nullptr;
}

void DeathWatch::OnTestSuiteEnd(const testing::TestSuite& /*suite*/) {
  CatchUp();
  log_.suite = nullptr;
}

void DeathWatch::OnTestProgramEnd(const testing::UnitTest& /*unit*/) { StopWatching(); }

}  // namespace gtest_mr::internal

// These two have no hook, and _exit(0) in a test would pass the run. They stand in front of the C
// library's. The first is not weak, or that of a sanitizer which is linked statically would win.
// In a file of their own, the linker could leave them in the archive.
#ifdef __linux__
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" void _exit(int status) { gtest_mr::internal::OnImmediateExit(status); }

extern "C" __attribute__((weak)) void _Exit(int status) noexcept(noexcept(std::_Exit(0))) {
  gtest_mr::internal::OnImmediateExit(status);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif
