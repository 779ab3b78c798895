#include "explore/loop/workers.h"

#include <condition_variable>
#include <exception>
#include <list>
#include <thread>
#include "explore/patterns/catalogue.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kMostOvertakings = 16;

// What a relation does to the service, by kinds of instance.
struct Footprint {
  std::string watched;              // no other may change these meanwhile
  std::set<std::string> changed{};  // it may make some, as parents or references
  bool watches_all = false;         // nothing says what it depends on
  bool changes_all = false;
};

void AddNeeds(const Resource* resource, Footprint& footprint) {
  if (resource == nullptr || !footprint.changed.insert(resource->Kind()).second) return;
  AddNeeds(resource->parent, footprint);
  for (const Resource* const reference : resource->references) AddNeeds(reference, footprint);
  for (const Resource* const child : resource->children) {
    if (child->Is(trait::kNeededFirst)) AddNeeds(child, footprint);
  }
}

Footprint FootprintOf(const Domain& domain, const Hypothesis& hypothesis) {
  const List* const list = domain.FindList(ValueOf(hypothesis.bindings, "list").Text());
  const Membership* const membership = list == nullptr ? nullptr : list->membership;
  const Resource* resource = domain.FindResource(ValueOf(hypothesis.bindings, "resource").Text());
  if (list != nullptr && list->resource != nullptr) resource = list->resource;
  Footprint footprint;
  if (membership != nullptr) {
    footprint.watched = list->name;
    AddNeeds(membership->member.resource, footprint);
  } else if (resource != nullptr && resource->create != nullptr) {
    footprint.watched = resource->Kind();
  } else {
    footprint.watched = hypothesis.subject;
    footprint.watches_all = true;
    footprint.changes_all = list == nullptr;
    return footprint;
  }
  AddNeeds(resource, footprint);
  if (list != nullptr) AddNeeds(list->holder, footprint);
  return footprint;
}

bool Disturbs(const Footprint& a, const Footprint& b) {
  return a.watched == b.watched || a.changes_all || a.changed.contains(b.watched) ||
         (b.watches_all && !a.changed.empty());
}

class Queue {
 public:
  Queue(const Domain& domain, const Settings& settings, const std::vector<Hypothesis>& hypotheses) {
    for (std::size_t index = 0; index < hypotheses.size(); ++index) {
      waiting_.push_back({index, settings.allow_writes ? FootprintOf(domain, hypotheses[index])
                                                       : Footprint{hypotheses[index].subject}});
    }
    // So that a run which is cut short has made the likeliest checks on every subject.
    std::set<std::pair<std::string, std::string>> seen;
    for (Job& job : waiting_) {
      const Hypothesis& hypothesis = hypotheses[job.index];
      const bool is_first = seen.emplace(hypothesis.subject, hypothesis.pattern).second;
      job.urgency = is_first ? UrgencyOf(hypothesis.pattern) : 0;
    }
    waiting_.sort([](const Job& a, const Job& b) { return a.urgency > b.urgency; });
    // What the others leave among the shared instances gives these something to look at.
    waiting_.sort([](const Job& a, const Job& b) {
      return !a.footprint.watches_all && b.footprint.watches_all;
    });
  }

  void Work(const std::function<void(std::size_t)>& run) {
    std::unique_lock lock(mutex_);
    while (!waiting_.empty() && error_ == nullptr) {
      const auto job = NextJob();
      if (job == waiting_.end()) {
        changed_.wait(lock);
        continue;
      }
      running_.splice(running_.end(), waiting_, job);
      lock.unlock();
      std::exception_ptr error;
      try {
        run(job->index);
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      if (error_ == nullptr) error_ = error;
      running_.erase(job);
      changed_.notify_all();
    }
  }

  const std::exception_ptr& error() const { return error_; }

 private:
  struct Job {
    std::size_t index;
    Footprint footprint;
    int overtakings = 0;
    std::ptrdiff_t urgency = 0;
  };

  std::list<Job>::iterator NextJob() {
    std::set<std::string_view> passed_over;
    for (auto job = waiting_.begin(); job != waiting_.end(); ++job) {
      if (job->footprint.watches_all && !waiting_.front().footprint.watches_all) break;
      if (!passed_over.insert(job->footprint.watched).second) continue;
      const auto clashes = [&](const Job& other) {
        return Disturbs(job->footprint, other.footprint) ||
               Disturbs(other.footprint, job->footprint);
      };
      // Or the relations on an instance that all others need would wait until the end.
      Job& first = waiting_.front();
      const bool must_yield =
          &first != &*job && first.overtakings >= kMostOvertakings && clashes(first);
      if (must_yield || std::ranges::any_of(running_, clashes)) continue;
      ++first.overtakings;
      return job;
    }
    return waiting_.end();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Job> waiting_;
  std::list<Job> running_;
  std::exception_ptr error_;
};

}  // namespace

void RunInParallel(const Domain& domain, const Settings& settings,
                   const std::vector<Hypothesis>& hypotheses,
                   const std::function<void(std::size_t)>& run) {
  Queue queue(domain, settings, hypotheses);
  {
    std::vector<std::jthread> workers;
    for (int count = 1; count < settings.workers; ++count)
      workers.emplace_back([&] { queue.Work(run); });
    queue.Work(run);
  }
  if (queue.error() != nullptr) std::rethrow_exception(queue.error());
}

bool IsInShard(const Domain& domain, const Settings& settings, const Hypothesis& hypothesis) {
  return settings.shards == 1 ||
         HashText(FootprintOf(domain, hypothesis).watched) % settings.shards == settings.shard;
}

}  // namespace gtest_mr::internal::explore
