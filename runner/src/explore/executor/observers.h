// The observers of a run. While they watch a call, no other is sent. Threads may share it.
#pragma once

#include <atomic>

#include "explore/domain/settings.h"
#include "explore/domain/window.h"
#include "explore/executor/turnstile.h"
#include "observers/watcher.h"

namespace gtest_mr::internal::explore {

class Observers {
 public:
  // What the run has learnt of one.
  struct Experience {
    bool has_seen = false;  // any effect of a call
    bool has_come = false;  // any that was waited for
    int waits_in_vain = 0;
    std::map<std::string, Baseline> baselines;  // by resource
  };

  Observers(const Settings& settings, Turnstile& turnstile, const std::atomic<bool>& interrupted);

  Words Names() const;
  // Throws Undecided if the config has none of that name.
  observers::Watcher& Named(const std::string& name) const;

  // Connects, and learns what moves while the service is idle; once. Throws Error.
  void Prepare();

  // `deed` fills in the replies and the keys. Once it has run, this does not throw, since the
  // caller must learn what it made.
  Window Watch(const Words& names, const std::function<void(Window&)>& deed);
  // Within a deed or after it. Whether enough came in time.
  bool Await(Window& window, const std::string& name, observers::Span longest,
             const std::function<bool(const Effects&)>& is_enough);
  // Looks again, from the start of the window until now.
  void Extend(Window& window, const std::string& name);

  // For a report: what they saw, but for the log of calls that went well.
  Words LinesOf(const Window& window) const;

  template <typename Use>
  auto With(const std::string& name, Use use) {
    const std::lock_guard lock(mutex_);
    return use(experience_[name]);
  }
  // For a relation that has failed, and may only not have waited long enough.
  void NoteHaste(const std::string& relation);
  bool WasHasty(const std::string& relation) const;

  // Why one stopped working; or empty.
  std::string Loss() const;
  Words Warnings() const;

 private:
  void Sleep(observers::Span duration) const;
  // Why `look` failed, if it did.
  std::optional<Undecided> Attempting(const std::function<void()>& look);

  const Settings& settings_;
  Turnstile& turnstile_;
  const std::atomic<bool>& interrupted_;
  std::vector<std::unique_ptr<observers::Watcher>> watchers_;
  bool is_prepared_ = false;  // changes only while one thread has the turnstile to itself

  mutable std::mutex mutex_;
  std::map<std::string, Experience> experience_;
  std::set<std::string> hasty_;
  std::string loss_;
};

}  // namespace gtest_mr::internal::explore
