// The executor: every request passes through it, and it alone decides which may be sent. It judges
// no reply. Threads may share it.
#pragma once

#include "explore/executor/contact.h"
#include "explore/executor/ledger.h"
#include "explore/executor/observers.h"
#include "explore/protocols/contradictions.h"
#include "explore/protocols/protocol.h"
#include "service/journal.h"

namespace gtest_mr::internal::explore {

inline constexpr const char* kOutOfTime = "--max-time ran out";

// Thrown for a call whose connection dropped, while the service went on answering others.
struct Dropped : Undecided {
  Reply reply;
};

struct Usage {
  std::uint64_t calls = 0;
  std::uint64_t successes = 0;
  std::set<std::string> parameters;  // that were in a call which succeeded
  std::string last_refusal;
  Undecided obstacle;            // that kept it from being called
  int mishaps_in_a_row = 0;      // that took long
  int unavailable_in_a_row = 0;  // while other operations answered
  Answer last_answer = Answer::kOk;
  std::set<std::size_t> compared_sizes;  // of the replies that were compared with the document
  Contradictions contradictions;
};

struct Traffic : Wire {
  std::map<const Operation*, Usage> operations;
  std::string last_mishap;
  std::vector<Exchange> log;
};

class Executor {
 public:
  // Once `interrupted` is set, only cleanup is sent.
  Executor(const Domain& domain, const Settings& settings, Protocol& protocol,
           const std::atomic<bool>& interrupted);

  // Throws Undecided for a call that is not allowed, or that gets no reply to compare; and Stopped
  // once the run is to end, unless the call is for cleanup.
  Reply Send(Call call, bool is_cleanup);

  // A message to the queue of that observer. It is a write, and throws as Send does; and Error.
  void Publish(const std::string& queue, const std::string& to, const Json& message,
               const Json& headers);

  // Throws the Undecided that Send would, whatever the call's arguments.
  void Require(const Operation& operation) const;
  bool Allows(const Operation* operation) const;

  void Explain(const Operation& uncalled, const Undecided& obstacle);

  // Why the run is to end, or empty.
  std::string StopReason() const;
  // Whether that is for a cause outside the run, and not for --max-time.
  bool IsCutShort() const;

  Ledger& ledger() { return ledger_; }
  Contact& contact() { return contact_; }
  Journal& journal() { return journal_; }
  Turnstile& turnstile() { return turnstile_; }
  Observers& observers() { return observers_; }
  const Protocol& protocol() const { return protocol_; }
  Traffic TakeTraffic();

 private:
  bool IsLasting(const Record& read) const;

  void Account(const Record& record);
  void CompareWithDocument(const Record& success);

  const Domain& domain_;
  const Settings& settings_;
  Protocol& protocol_;
  const std::atomic<bool>& interrupted_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Ledger ledger_;

  Contact contact_;
  Journal journal_;
  Turnstile turnstile_;
  Observers observers_;

  mutable std::mutex mutex_;
  Traffic traffic_;

  std::map<std::string, std::string> failed_logins_;  // that never worked, by identity
};

}  // namespace gtest_mr::internal::explore
