#include "explore/executor/executor.h"

#include "explore/executor/link_guard.h"

namespace gtest_mr::internal::explore {
namespace {

// After so many slow ones, an operation is left alone, since each may cost a whole time-out.
constexpr int kMostMishapsInARow = 4;
// More than bad luck gives on a service that sheds load.
constexpr int kMostUnavailableInARow = 12;
constexpr std::size_t kMostComparedReplies = 8;  // of each operation

Undecided Mishap(const Operation& operation, Answer answer, const std::string& outcome) {
  const RemedyKind& cure = answer == Answer::kThrottled ? remedy::kLowerRate
                           : answer >= Answer::kServerError && answer <= Answer::kUnavailable
                               ? remedy::kLowerWorkers
                               : remedy::kRaiseTimeout;
  return {Cause::kEnvironment, operation.Name() + ": " + outcome, cure, /*may_pass=*/true,
          &operation};
}

}  // namespace

Executor::Executor(const Domain& domain, const Settings& settings, Protocol& protocol,
                   const std::atomic<bool>& interrupted)
    : domain_(domain),
      settings_(settings),
      protocol_(protocol),
      interrupted_(interrupted),
      ledger_(domain, settings),
      contact_(domain, settings, interrupted,
               [&protocol](const Call& read) { return protocol.Send(read).exchange; }),
      journal_(settings.state + "/journal", settings.http.url, ledger_.nonce()),
      observers_(settings, turnstile_, interrupted) {}

void Executor::Require(const Operation& operation) const {
  if (const std::optional<Exclusion>& exclusion = operation.exclusion) {
    throw Undecided{Cause::kEnvironment, "it needs " + operation.Name() + ", but " + exclusion->why,
                    exclusion->remedy, /*may_pass=*/false, &operation};
  }
  if (!operation.only_reads() && !settings_.allow_writes) {
    throw Undecided{Cause::kEnvironment, "it needs to write", remedy::kAllowWrites};
  }
}

bool Executor::Allows(const Operation* operation) const {
  return operation != nullptr && !operation->exclusion.has_value() &&
         (settings_.allow_writes || operation->only_reads());
}

void Executor::Explain(const Operation& uncalled, const Undecided& obstacle) {
  const std::lock_guard lock(mutex_);
  traffic_.operations[&uncalled].obstacle = obstacle;
}

std::string Executor::StopReason() const {
  if (interrupted_) return "the run was interrupted";
  if (std::string loss = contact_.Loss(); !loss.empty()) return loss;
  // Without it, a kill would leave instances that no later run knows of.
  if (const std::string failure = journal_.Failure(); !failure.empty())
    return failure + "; give --state a folder that can be written";
  if (settings_.most_requests > 0 && protocol_.wire().requests >= settings_.most_requests)
    return "--max-requests ran out";
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  return settings_.max_seconds > 0 && elapsed.count() >= settings_.max_seconds ? kOutOfTime : "";
}

bool Executor::IsCutShort() const {
  return interrupted_ || !contact_.Loss().empty() || !journal_.Failure().empty();
}

Reply Executor::Send(Call call, bool is_cleanup) {
  const Operation& operation = *call.operation;
  if (contact_.IsCutOff(call.identity) || (!is_cleanup && !StopReason().empty())) throw Stopped();
  Require(operation);

  const bool writes = !operation.only_reads();
  if (const std::optional<Undecided> objection = writes ? ledger_.Objection(call) : std::nullopt)
    throw Undecided(*objection);
  if (!call.link.empty()) call.is_link_to_other_read = CheckLink(domain_, settings_, call);
  const Resource* const holder = writes ? domain_.HolderOf(operation.path) : nullptr;
  if (holder != nullptr && Allows(holder->read)) call.current = holder->read;
  {
    const std::lock_guard lock(mutex_);
    if (failed_logins_.contains(call.identity)) {
      throw Undecided{
          Cause::kEnvironment, failed_logins_[call.identity], {remedy::kCheckLogin, call.identity}};
    }
    const Usage& usage = traffic_.operations[&operation];
    const int patience = is_cleanup ? 2 : 1;
    if (usage.mishaps_in_a_row >= kMostMishapsInARow * patience ||
        usage.unavailable_in_a_row >= kMostUnavailableInARow * patience)
      throw Mishap(operation, usage.last_answer, usage.last_refusal);
  }

  const auto record = std::make_shared<Record>(protocol_.Send(call));
  record->name = protocol_.NameOf(*record);
  record->may_be_outage = MayBeOutage(record->exchange, &operation);
  Account(*record);
  const Contact::Standing standing = contact_.Weigh(*record);
  if (standing == Contact::Standing::kLost) throw Stopped();
  if (standing == Contact::Standing::kGenuine) {
    const std::lock_guard lock(mutex_);
    int& streak = traffic_.operations[&operation].unavailable_in_a_row;
    streak = record->answer == Answer::kUnavailable ? streak + 1 : 0;
  }
  if (standing == Contact::Standing::kGenuine && record->exchange.error == NetworkError::kBroken &&
      contact_.AnswersBeside(call))
    throw Dropped{{Cause::kEnvironment, operation.Name() + " dropped the connection",
                   remedy::kMendServerError, /*may_pass=*/true, &operation},
                  record};
  if (standing == Contact::Standing::kPassingOutage || IsMishap(record->exchange))
    throw Mishap(operation, record->answer, OutcomeOf(*record));
  if (writes && record->ok()) ledger_.NoteWrite(*record);
  if (!writes && record->ok() && IsLasting(*record)) contact_.RelyOn(*record);
  if (record->ok() && !record->may_be_outage) CompareWithDocument(*record);
  return record;
}

void Executor::Publish(const std::string& queue, const std::string& to, const Json& message,
                       const Json& headers) {
  if (!StopReason().empty()) throw Stopped();
  if (!settings_.allow_writes)
    throw Undecided{Cause::kEnvironment, "it needs to write", remedy::kAllowWrites};
  observers_.Named(queue).Publish(to, message, headers);
}

void Executor::CompareWithDocument(const Record& success) {
  {
    const std::lock_guard lock(mutex_);
    // The first replies of a list are often all the same empty one.
    std::set<std::size_t>& sizes = traffic_.operations[success.call.operation].compared_sizes;
    if (sizes.size() == kMostComparedReplies || !sizes.insert(success.text().size()).second) return;
  }
  Contradictions found = ContradictionsIn(success);
  const std::lock_guard lock(mutex_);
  traffic_.operations[success.call.operation].contradictions.merge(found);
}

// A list that no trial can take away.
bool Executor::IsLasting(const Record& read) const {
  const auto is_it = [&](const List& list) {
    return list.operation == read.call.operation && list.scope == nullptr &&
           Merged(read.call.parameters, list.span) == read.call.parameters &&
           (list.holder == nullptr || !Allows(list.holder->create));
  };
  return !read.body.IsNull() && !contact_.HasWitness(read.call.identity) &&
         std::ranges::any_of(domain_.lists, is_it);
}

void Executor::Account(const Record& record) {
  const NetworkError error = record.exchange.error;
  const bool is_mishap = IsMishap(record.exchange);
  const std::lock_guard lock(mutex_);
  Usage& usage = traffic_.operations[record.call.operation];
  ++usage.calls;
  usage.last_answer = record.answer;
  const bool was_slow = error == NetworkError::kTimeout || record.answer == Answer::kThrottled;
  usage.mishaps_in_a_row = was_slow ? usage.mishaps_in_a_row + 1 : 0;
  if (record.ok() && !is_mishap) {
    ++usage.successes;
    for (const auto& parameter : record.call.parameters.Members())
      usage.parameters.insert(parameter.key);
  } else if (is_mishap || usage.successes == 0) {
    usage.last_refusal = OutcomeOf(record);
  }
  if (is_mishap) traffic_.last_mishap = usage.last_refusal;

  // Each try with a wrong password brings the account nearer to being locked.
  if (error == NetworkError::kLogin && protocol_.wire().statuses[record.call.identity].size() == 1)
    failed_logins_[record.call.identity] = OutcomeOf(record);
}

Traffic Executor::TakeTraffic() {
  const std::lock_guard lock(mutex_);
  static_cast<Wire&>(traffic_) = protocol_.wire();
  traffic_.log = protocol_.TakeLog();
  return std::move(traffic_);
}

}  // namespace gtest_mr::internal::explore
