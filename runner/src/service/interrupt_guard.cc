#include "service/interrupt_guard.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <mutex>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace gtest_mr::internal {

// One for each process: a child of a fork inherits neither the thread nor the duty to clean up.
class InterruptWatch {
 public:
  static InterruptWatch& OfThisProcess() {
    InterruptWatch* watch = current_.load();
    if (watch != nullptr && watch->process_ == getpid()) return *watch;
    static std::mutex making;
    const std::lock_guard lock(making);
    watch = current_.load();
    if (watch != nullptr && watch->process_ == getpid()) return *watch;
    if (watch != nullptr) watch->RestoreActions();
    current_ = new InterruptWatch;
    return *current_;
  }

  void Add(const InterruptGuard* guard) {
    const std::lock_guard changing(changing_);
    if (guards_.empty()) Start();
    const std::lock_guard lock(cleaning_);
    guards_.push_back(guard);
  }

  void Remove(const InterruptGuard* guard) {
    const std::lock_guard changing(changing_);
    {
      const std::lock_guard lock(cleaning_);
      if (std::erase(guards_, guard) == 0) return;
    }
    if (guards_.empty()) Stop();
  }

  void AwaitCleanup() {
    while (caught_ != 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }

 private:
  using Action = struct sigaction;
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};

  void Start() {
    if (pipe2(wake_.data(), O_CLOEXEC) != 0) return;
    thread_ = std::thread([this] { Watch(); });
    Action action{};
    action.sa_handler = OnSignal;
    action.sa_flags = SA_RESTART;
    for (std::size_t at = 0; at < kSignals.size(); ++at) {
      sigaction(kSignals[at], nullptr, &earlier_[at]);
      if (earlier_[at].sa_handler != SIG_IGN) sigaction(kSignals[at], &action, nullptr);
    }
#ifdef __linux__
    // An isolated case is killed when its parent ends, which Ctrl-C makes it do at once.
    int on_parents_death = 0;
    prctl(PR_GET_PDEATHSIG, &on_parents_death);
    if (on_parents_death == SIGKILL) prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
  }

  void Stop() {
    if (!thread_.joinable()) return;
    RestoreActions();
    Wake(0);
    thread_.join();
    for (const int end : wake_) close(end);
  }

  // Not where the program has set a handler of its own since.
  void RestoreActions() {
    for (std::size_t at = 0; at < kSignals.size(); ++at) {
      Action now{};
      sigaction(kSignals[at], nullptr, &now);
      if (now.sa_handler == OnSignal) sigaction(kSignals[at], &earlier_[at], nullptr);
    }
  }

  void Wake(char signal) { [[maybe_unused]] const ssize_t sent = write(wake_[1], &signal, 1); }

  static void OnSignal(int signal) {
    const int saved_errno = errno;
    InterruptWatch& watch = *current_;
    const std::time_t now = std::time(nullptr);
    int none = 0;
    if (watch.process_ == getpid() && watch.caught_.compare_exchange_strong(none, signal)) {
      watch.caught_at_ = now;
      watch.Wake(static_cast<char>(signal));
      // A wrapper may pass on what the terminal has sent already, so a quick repeat is the same
      // one.
    } else if (watch.process_ != getpid() || (signal == SIGINT && now > watch.caught_at_ + 1)) {
      watch.RestoreActions();
      std::raise(signal);
    }
    errno = saved_errno;
  }

  void Watch() {
    for (char signal = 0;;) {
      if (read(wake_[0], &signal, 1) != 1 && errno == EINTR) continue;
      if (signal == 0) return;
      const std::lock_guard lock(cleaning_);
      std::fputs("\ngtest_mr: cleaning up; interrupt again to leave that to the next run\n",
                 stderr);
      std::for_each(guards_.rbegin(), guards_.rend(),
                    [](const InterruptGuard* guard) { guard->clean_up_(); });
      std::fflush(stdout);
      RestoreActions();
      std::raise(signal);
      // The program has a handler of its own, and goes on.
      caught_ = 0;
    }
  }

  static inline std::atomic<InterruptWatch*> current_ = nullptr;

  const pid_t process_ = getpid();
  std::mutex changing_;
  std::mutex cleaning_;
  std::vector<const InterruptGuard*> guards_;
  std::array<Action, kSignals.size()> earlier_{};
  std::array<int, 2> wake_{};
  std::thread thread_;
  std::atomic<int> caught_ = 0;
  std::atomic<std::time_t> caught_at_ = 0;
};

InterruptGuard::InterruptGuard(std::function<void()> clean_up) : clean_up_(std::move(clean_up)) {
  InterruptWatch::OfThisProcess().Add(this);
}

InterruptGuard::~InterruptGuard() { InterruptWatch::OfThisProcess().Remove(this); }

void InterruptGuard::AwaitCleanup() { InterruptWatch::OfThisProcess().AwaitCleanup(); }

}  // namespace gtest_mr::internal
