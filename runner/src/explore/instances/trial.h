// One run of one relation: what it is bound to, the calls that it makes, and the instances that it
// must remove afterwards.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "explore/instances/knowledge.h"
#include "explore/executor/executor.h"
#include "explore/domain/hypothesis.h"
#include "gtest_mr/choices/random.h"

namespace gtest_mr::internal::explore {

class Adviser;

// Ends the refinement that allows for a delay.
inline constexpr std::string_view kPolled = " shows a change only after a while, so it is polled";

// What all trials of a run share.
struct RunContext {
  const Domain& domain;
  const Settings& settings;
  Executor& executor;
  Knowledge knowledge{};
  Adviser* adviser = nullptr;
  std::map<std::string, Json> applicable{};  // the bindings that the patterns propose now, by id
};

// Suggests values for a body that the rules could not get accepted.
class Adviser {
 public:
  virtual ~Adviser() = default;
  // An object of values by field, which may be empty.
  virtual Json Advise(const Resource& resource, const Record& refusal) = 0;
};

class Trial {
 public:
  // A fresh trial shares no instance with any other, so its transcript stands alone.
  Trial(RunContext& shared, Hypothesis hypothesis, bool is_fresh);

  // A 5xx on valid data is sent again, and recorded if it repeats. Throws Undecided if there is no
  // reply to compare.
  Reply Send(const Call& call);
  // Each in a thread of its own, `gap` after the one before. `when_done` runs in that thread.
  std::vector<Reply> SendOverlapping(const std::vector<Call>& calls,
                                     std::chrono::duration<double> gap,
                                     const std::function<void(std::size_t)>& when_done);

  // Tries until `has_settled`, for as long as a change may take to show in the operation's replies.
  // A repeat waits that long only where waiting has helped.
  bool Await(const Operation& operation, const std::function<bool()>& has_settled);
  // For what is done too often to wait in vain each time.
  bool AwaitBriefly(const Operation& operation, const std::function<bool()>& has_settled);

  // Before a read that is known to lag, waits until the writes so far must show in it.
  void LetSettle(const Call& read);

  // The first identity, or none; and the second, for which it throws Undecided if there is none.
  std::string owner() const;
  std::string other() const;

  bool is_fresh() const { return is_fresh_; }
  std::uint64_t seed() const { return hypothesis_.seed.value_or(settings.seed); }
  const Hypothesis& hypothesis() const { return hypothesis_; }
  // Null if there is no such binding.
  Json Bound(const char* name) const;
  std::string BoundText(const char* name) const;
  // These throw Undecided if the document no longer has what is bound.
  const Resource& resource() const;
  const List& list() const;
  const Operation& operation() const;

  void Note(const std::string& note);
  // The relation now allows for a lawful rule that an experiment has shown.
  void Refined(const std::string& step);

  // Calls `use(shelf)` under the knowledge's lock.
  template <typename Use>
  auto WithShared(Use use) {
    return knowledge.With([&](Facts& facts) { return use(is_fresh_ ? own_instances_ : facts.shared); });
  }
  // Until it ends, what is made goes among the shared instances.
  class Sharing {
   public:
    explicit Sharing(Trial& trial) : trial_(trial) { ++trial_.sharing_; }
    Sharing(const Sharing&) = delete;
    Sharing& operator=(const Sharing&) = delete;
    ~Sharing();

   private:
    Trial& trial_;
  };
  void Keep(const InstancePtr& instance);
  // All that is this trial's to remove, oldest first. From now on its calls count as cleanup.
  std::vector<InstancePtr> StartCleanup();
  // While it is set, calls go out even if the run is to end.
  bool is_cleaning = false;
  bool is_checking_login = false;
  // When the last write of the trials before it ended.
  std::chrono::system_clock::time_point earlier_write{};
  const Operation* awaited_in_vain = nullptr;
  bool has_found_lag = false;  // so its reads until then may have been stale

  RunContext& context;
  const Domain& domain;
  const Settings& settings;
  Executor& executor;
  Knowledge& knowledge;
  Random random;
  std::vector<Reply> transcript;
  std::vector<std::string> notes;
  std::vector<std::string> refinements;
  std::vector<const Resource*> in_the_making;

 private:
  Reply SendOnce(const Call& call);
  bool FitsItsSchema(const Call& call);
  bool Poll(const Operation& operation, const std::function<bool()>& has_settled, bool is_brief);

  const Hypothesis hypothesis_;
  const bool is_fresh_;
  SharedInstances own_instances_;
  int sharing_ = 0;
  std::vector<InstancePtr> unfinished_;
  std::mutex transcript_mutex_;
};

// Cached, since one is not cheap to make.
ValuesOf GeneratorFor(Trial& trial, const Schema& schema);
bool Fits(Trial& trial, const Schema& schema, const Json& value);

// "POST /orders answered 422 ...", as the end of a trial.
Undecided Refusal(const Record& record);

}  // namespace gtest_mr::internal::explore
