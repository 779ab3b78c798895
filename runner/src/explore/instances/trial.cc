#include "explore/instances/trial.h"

#include <algorithm>
#include <future>
#include <thread>

#include <utility>
#include "explore/domain/values.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kServerErrorRepeats = 3;

void AddOnce(std::vector<std::string>& texts, const std::string& text) {
  if (std::ranges::count(texts, text) == 0) texts.push_back(text);
}

template <typename Part>
const Part& StillThere(const Part* part, const std::string& name) {
  if (part == nullptr)
    throw Undecided{Cause::kRelation, "the document no longer has " + name, "run gtest-mr explore"};
  return *part;
}

}  // namespace

Trial::Trial(RunContext& shared, Hypothesis hypothesis, bool is_fresh)
    : context(shared),
      domain(shared.domain),
      settings(shared.settings),
      executor(shared.executor),
      knowledge(shared.knowledge),
      random(Mix(hypothesis.seed.value_or(shared.settings.seed), HashText(hypothesis.id))),
      hypothesis_(std::move(hypothesis)),
      is_fresh_(is_fresh) {}

Reply Trial::SendOnce(const Call& call) {
  Reply reply = executor.Send(call, is_cleaning);
  const std::lock_guard lock(transcript_mutex_);
  transcript.push_back(reply);
  return reply;
}

bool Trial::FitsItsSchema(const Call& call) {
  const Operation& operation = *call.operation;
  return call.is_valid && (!call.body || !operation.body ||
                           Fits(*this, *operation.body->content.front().schema, *call.body));
}

Reply Trial::Send(const Call& call) {
  Reply reply = SendOnce(call);
  if (reply->status() == 401 && call.identity == owner()) {
    throw Undecided{
        Cause::kEnvironment, call.operation->Name() + " answered " + OutcomeOf(*reply),
        call.identity.empty() ? "pass --identity" : "check the credentials of " + call.identity};
  }
  // 501 says that the operation is switched off.
  if (reply->status() < 500 || reply->status() == 501 || !FitsItsSchema(call)) return reply;
  if (knowledge.With([&](Facts& facts) { return facts.server_errors.contains(call.operation); }))
    return reply;
  for (int repeat = 1; repeat < kServerErrorRepeats; ++repeat) {
    Reply again = SendOnce(call);
    // After a write that failed half way, a refusal may only say that it is done.
    if (again->status() < 500)
      return again->ok() || call.operation->method == "GET" ? again : reply;
  }
  knowledge.With([&](Facts& facts) {
    facts.server_errors.emplace(call.operation, ServerError{reply, kServerErrorRepeats});
  });
  return reply;
}

std::vector<Reply> Trial::SendOverlapping(const std::vector<Call>& calls,
                                          std::chrono::duration<double> gap,
                                          const std::function<void(std::size_t)>& when_done) {
  const auto start = std::chrono::steady_clock::now();
  std::vector<std::future<Reply>> pending;
  for (std::size_t index = 0; index < calls.size(); ++index) {
    pending.push_back(std::async(std::launch::async, [&, index] {
      std::this_thread::sleep_until(start + gap * static_cast<double>(index));
      Reply reply = SendOnce(calls[index]);
      when_done(index);
      return reply;
    }));
  }
  for (const std::future<Reply>& reply : pending) reply.wait();
  std::vector<Reply> replies;
  replies.reserve(pending.size());
  for (std::future<Reply>& reply : pending) replies.push_back(reply.get());
  return replies;
}

bool Trial::Await(const Operation& operation, const std::function<bool()>& has_settled) {
  return Poll(operation, has_settled, /*is_brief=*/false);
}

bool Trial::AwaitBriefly(const Operation& operation, const std::function<bool()>& has_settled) {
  return Poll(operation, has_settled, /*is_brief=*/true);
}

std::string Trial::owner() const { return settings.Owner(); }

std::string Trial::other() const {
  if (settings.http.identities.size() > 1) return settings.http.identities[1].name;
  throw Undecided{Cause::kEnvironment, "it needs two users", "pass a second --identity"};
}

Json Trial::Bound(const char* name) const { return ValueOf(hypothesis_.bindings, name); }

std::string Trial::BoundText(const char* name) const {
  const Json value = Bound(name);
  return value.IsNull() ? "" : value.Text();
}

const Resource& Trial::resource() const {
  return StillThere(domain.FindResource(BoundText("resource")), BoundText("resource"));
}

const List& Trial::list() const {
  return StillThere(domain.FindList(BoundText("list")), BoundText("list"));
}

const Operation& Trial::operation() const {
  return StillThere(domain.document.Find(BoundText("operation")), BoundText("operation"));
}

void Trial::Note(const std::string& note) { AddOnce(notes, note); }
void Trial::Refined(const std::string& step) { AddOnce(refinements, step); }

Trial::Sharing::~Sharing() {
  if (--trial_.sharing_ > 0) return;
  const std::vector<InstancePtr> instances = std::exchange(trial_.unfinished_, {});
  trial_.WithShared([&](SharedInstances& shared) {
    shared.finished.insert(shared.finished.end(), instances.begin(), instances.end());
  });
}

void Trial::Keep(const InstancePtr& instance) {
  if (sharing_ == 0) {
    own_instances_.instances.push_back(instance);
  } else {
    WithShared([&](SharedInstances& shared) { shared.instances.push_back(instance); });
    unfinished_.push_back(instance);
  }
}

std::vector<InstancePtr> Trial::StartCleanup() {
  is_cleaning = true;
  return std::move(own_instances_.instances);
}

ValuesOf GeneratorFor(Trial& trial, const Schema& schema) {
  return trial.knowledge.With(
      [&](Facts& facts) { return facts.generators.try_emplace(&schema, schema).first->second; });
}

bool Fits(Trial& trial, const Schema& schema, const Json& value) {
  return !GeneratorFor(trial, schema).Check(value);
}

Undecided Refusal(const Record& record) {
  const std::string why = record.call.operation->Name() + " answered " + OutcomeOf(record);
  if (record.status() >= 500) return {Cause::kEnvironment, why, "mend the server error"};
  if (record.status() == 401 || record.status() == 403) {
    return {Cause::kEnvironment, why, "use an identity that may do this"};
  }
  return {Cause::kData, why, "give values that it accepts under `values` in the config"};
}

}  // namespace gtest_mr::internal::explore
