// Tests that die in the way that the variable DEATH names, and otherwise pass. HANDLER names a
// signal handler of the program's own.
#include <fcntl.h>
#include <gtest_mr/gtest_mr.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <thread>
#include <vector>

extern "C" void __sanitizer_cov_trace_pc();

namespace {

std::string_view Variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void Say(std::string_view line) {
  if (write(STDOUT_FILENO, line.data(), line.size()) < 0) std::abort();
}

char* const kGuardedPage =
    static_cast<char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));

int Recurse(int depth) { return depth < 0 ? 0 : Recurse(depth + 1) + 1; }

// glibc's malloc_stats prints while it holds the allocator's lock.
void AbortHoldingTheMallocLock() {
  std::thread([] {}).join();
  cookie_io_functions_t functions{};
  functions.write = [](void*, const char*, std::size_t) -> ssize_t { std::abort(); };
  stderr = fopencookie(nullptr, "w", functions);
  setvbuf(stderr, nullptr, _IONBF, 0);
  malloc_stats();
  std::abort();
}

void TrampleTheHeap() {
  for (auto* byte = static_cast<volatile char*>(std::malloc(1));; ++byte) *byte = 'x';
}

void Die() {
  const std::string_view death = Variable("DEATH");
  volatile int number = INT_MAX;
  if (death == "segfault") *kGuardedPage = 1;
  if (death == "abort") std::abort();
  if (death == "overflow") Recurse(0);
  if (death == "thread crash") std::thread([] { std::abort(); }).join();
  if (death == "exit") std::exit(0);
  if (death == "_exit") _exit(0);
  if (death == "_Exit") std::_Exit(0);
  if (death == "quick_exit") std::quick_exit(0);
  if (death == "kill") std::raise(SIGKILL);
  if (death == "malloc lock") AbortHoldingTheMallocLock();
  if (death == "heap") TrampleTheHeap();
  if (death == "address")
    number = static_cast<unsigned char>(std::vector<char>(1).data()[number & 1]);
  if (death == "undefined") number = number + 1;
  if (death == "deaf hang") {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, nullptr);
  }
  if (death == "family hang") fork();  // the child holds the output open
  if (death.ends_with("hang")) Say("hanging\n");
  while (death.ends_with("hang")) pause();
}

[[maybe_unused]] const bool kPrepared = [] {
  const std::string_view handler = Variable("HANDLER");
  if (handler == "recovers") {
    std::signal(SIGSEGV, [](int) { mprotect(kGuardedPage, 1, PROT_WRITE); });
  } else if (handler == "gives up") {
    std::signal(SIGSEGV, [](int signal) {
      Say("own handler\n");
      std::signal(signal, SIG_DFL);
      std::raise(signal);
    });
  }
  return true;
}();

TEST(Before, Passes) {}
TEST(Before, Fails) { FAIL() << "an ordinary failure"; }
TEST(Before, PassesToo) {}

struct Suite : testing::Test {
  static void SetUpTestSuite() { Die(); }
};

TEST_F(Suite, Dies) {}

TEST(Plain, Dies) { Die(); }

TEST(Plain, FailsThenDies) {
  ADD_FAILURE() << "before the death";
  Die();
}

TEST(Plain, DiesTheSecondTime) {
  static int runs = 0;
  if (++runs == 2) Die();
}

class Numbers : public mr::Relation<int, int> {
 public:
  static auto Inputs() { return mr::Cases(mr::InRange(0, 1000)).Count(100); }

 private:
  int Execute(const int& number) override {
    if (number > 1000) Die();
    return number;
  }
};

TEST_F(Numbers, Die) {
  if (GetParam() >= 3) FollowUp(1001);
}

TEST_F(Numbers, DieOnADraw) {
  const int step = Draw(mr::InRange(0, 100));
  mr::Note("twice", 2 * step);
  if (GetParam() >= 3 && step >= 7) FollowUp(1000 + step);
}

TEST_F(Numbers, DieInADraw) {
  Draw(mr::InRange(0, 100).Map([](int step) {
    if (step >= 7) Die();
    return step;
  }));
}

// Only shrinking comes upon the small numbers that die.
TEST_F(Numbers, DieWhileShrinking) {
  static const int first = GetParam();
  if (GetParam() < first) Die();
  EXPECT_LT(GetParam(), 1) << "the first fault";
}

TEST_F(Numbers, DieInTwoWays) {
  if (GetParam() >= 3) Die();
  if (GetParam() == 2) std::exit(0);
}

TEST_F(Numbers, FailOrdinarily) {
  const std::vector<int> steps = Draw(mr::VectorOf(mr::InRange(-9, 0)));
  MR_ASSUME(GetParam() % 2 == 0);
  mr::Note("steps", steps.size());
  if (steps.size() >= 2) {
    EXPECT_LT(FollowUp(Source() + steps[1]), 500);
  }
}

TEST_F(Numbers, PassWithTagsAndSkips) {
  MR_ASSUME(GetParam() % 3 == 0);
  if (Draw(mr::InRange(0, 9)) == 4) GTEST_SKIP() << "four";
  if (Source() > 500) mr::Tag("large");
}

TEST_F(Numbers, HaveDeathTests) {
  mr::SetCount(2);
  const int status = Draw(mr::InRange(0, 9));
  for (const char* style : {"fast", "threadsafe"}) {
    GTEST_FLAG_SET(death_test_style, style);
    EXPECT_EXIT(_exit(status), testing::ExitedWithCode(status), "");
    EXPECT_EXIT(std::abort(), testing::KilledBySignal(SIGABRT), "");
  }
}

TEST_F(Numbers, ForkChildrenThatDie) {
  mr::SetCount(2);
  Source();
  if (fork() == 0) {
    Draw(mr::InRange(0, 9));
    Die();
    _exit(0);
  }
  int children = 0;
  while (wait(nullptr) > 0) ++children;
  EXPECT_EQ(children, 1);
}

using Searches = mr::Property<int>;

TEST_P(Searches, Die) {
  if (GetParam() > 900) gtest_mr_cover("top");
  if (GetParam() % 2 == 0) __sanitizer_cov_trace_pc();
  __sanitizer_cov_trace_pc();
  if (GetParam() >= 3) Die();
}

const auto kCases = mr::Cases(mr::InRange(0, 1000)).Count(50);

INSTANTIATE_TEST_SUITE_P(Marker, Searches, kCases.FilteredBy(mr::Bayes().Reaching("top")));
INSTANTIATE_TEST_SUITE_P(Paths, Searches, kCases.FilteredBy(mr::Bayes().EveryPath()));
INSTANTIATE_TEST_SUITE_P(Pinned, Searches, kCases.Example(77));
INSTANTIATE_TEST_SUITE_P(Known, Searches, kCases.KnownFailure([](int n) { return n >= 3; }, "big"));
INSTANTIATE_TEST_SUITE_P(Generator, Searches, mr::Cases(mr::Just(0).Map([](int number) {
                           Die();
                           return number;
                         })));

// The lock is free only if no copy of the first descriptor is left anywhere.
class Locks : public mr::Property<int> {
 public:
  static auto Inputs() { return mr::Cases(mr::InRange(0, 9)).Count(2); }
  static void SetUpTestSuite() { ASSERT_TRUE(Lock()); }

 protected:
  static bool Lock() {
    file_ = open("lock", O_CREAT | O_RDWR, 0600);
    return flock(file_, LOCK_EX | LOCK_NB) == 0;
  }
  static inline int file_ = -1;
};

TEST_F(Locks, AreFreedByClosing) {
  close(file_);
  EXPECT_TRUE(Lock());
}

TEST(Plain, ForksAChildThatRunsOn) {
  if (fork() == 0) return;
  wait(nullptr);
  std::filesystem::copy_file("report.xml", "after_child.xml");
}

struct Forks : mr::Property<int> {
  static auto Inputs() { return mr::Cases(mr::InRange(0, 9)).Count(3); }
};

TEST_F(Forks, AChildThatThrowsEndsWithItsCase) {
  if (fork() == 0) throw std::runtime_error("exec failed");
  int status = 0;
  wait(&status);
  EXPECT_EQ(WEXITSTATUS(status), 1);
}

TEST(After, Passes) {}

}  // namespace
