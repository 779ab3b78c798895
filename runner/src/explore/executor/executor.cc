#include "explore/executor/executor.h"

#include <algorithm>
#include <utility>

#include "explore/executor/link_guard.h"
#include "explore/domain/values.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/openapi/serialize.h"
#include "gtest_mr/support/error.h"
#include "service/preconditions.h"

namespace gtest_mr::internal::explore {
namespace {

// After so many slow ones, an operation is left alone, since each may cost a whole time-out.
constexpr int kMostMishapsInARow = 4;
constexpr std::size_t kMostLoggedBodyBytes = std::size_t{128} << 20;

Undecided Mishap(const Operation& operation, const std::string& outcome) {
  const bool is_throttled = outcome.starts_with("429");
  return {Cause::kEnvironment, operation.Name() + ": " + outcome,
          is_throttled                ? "lower --rate-limit"
          : outcome.starts_with("50") ? "check the service, or lower --workers"
                                      : "check the service, or raise --timeout",
          /*may_pass=*/true};
}

}  // namespace

Executor::Executor(const Domain& domain, const Settings& settings,
                   const std::atomic<bool>& interrupted)
    : domain_(domain),
      settings_(settings),
      interrupted_(interrupted),
      ledger_(domain, settings),
      client_(Logging(settings.http)),
      contact_(domain, settings, interrupted,
               [this](const Lifeline::Read& read, const std::string& identity) {
                 return Transmit(*read.operation, read.request, identity);
               }),
      journal_(settings.state + "/journal", settings.http.url, ledger_.nonce()) {}

HttpOptions Executor::Logging(HttpOptions options) {
  if (settings_.har.empty()) return options;
  options.record = [this](const Exchange& exchange) {
    const std::lock_guard lock(mutex_);
    logged_bytes_ += exchange.response.body.size();
    Exchange& logged = traffic_.log.emplace_back(exchange);
    if (logged_bytes_ > kMostLoggedBodyBytes) logged.response.body = std::string();
  };
  return options;
}

void Executor::Require(const Operation& operation) const {
  if (const auto excluded = domain_.excluded.find(&operation); excluded != domain_.excluded.end()) {
    throw Undecided{Cause::kEnvironment,
                    "it needs " + operation.Name() + ", but " + excluded->second.why,
                    excluded->second.remedy};
  }
  if (domain_.RoleOf(operation) != Role::kRead && !settings_.allow_writes) {
    throw Undecided{Cause::kEnvironment, "it needs to write", "pass --allow-writes"};
  }
}

bool Executor::Allows(const Operation* operation) const {
  return operation != nullptr && !domain_.excluded.contains(operation) &&
         (settings_.allow_writes || domain_.RoleOf(*operation) == Role::kRead);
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
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  return settings_.max_seconds > 0 && elapsed.count() >= settings_.max_seconds
             ? "--max-time ran out"
             : "";
}

bool Executor::IsCutShort() const {
  return interrupted_ || !contact_.Loss().empty() || !journal_.Failure().empty();
}

Exchange Executor::Transmit(const Operation& operation, Request request,
                            const std::string& identity) {
  Exchange exchange = client_.Send(std::move(request), identity);
  secrets_.AddSecretsOf(operation, exchange);
  const std::lock_guard lock(mutex_);
  ++traffic_.requests;
  ++traffic_.statuses[identity][exchange.response.status];
  return exchange;
}

// No relation sends a stale tag on purpose, so the write is meant for the instance as it is now.
Exchange Executor::MeetPrecondition(Request request, const Call& call, Exchange refusal) {
  const Resource* const holder = domain_.HolderOf(call.operation->path);
  Response read;
  if (holder != nullptr && Allows(holder->read)) {
    const Request get{.target = PathAt(holder->read->path, AddressOf(call)) +
                                (holder->read->path.ends_with('/') ? "/" : "")};
    read = Transmit(*holder->read, get, call.identity).response;
  }
  for (const std::string& tag : IfMatchValues(read)) {
    const std::string* const sent = refusal.request.headers.Find("If-Match");
    if (sent != nullptr && *sent == tag) continue;
    request.headers.Set("If-Match", tag);
    Exchange exchange = Transmit(*call.operation, request, call.identity);
    if (!WantsIfMatch(exchange.response)) return exchange;
  }
  return refusal;
}

Reply Executor::Send(Call call, bool is_cleanup) {
  const Operation& operation = *call.operation;
  if (contact_.IsCutOff(call.identity) || (!is_cleanup && !StopReason().empty())) throw Stopped();
  Require(operation);
  Request request;
  try {
    request = openapi::Serialize(operation, {call.parameters, call.body});
  } catch (const Error& error) {
    throw Undecided{Cause::kData, BriefText(error.what()),
                    "give the value under `values` in the config"};
  }
  const bool writes = domain_.RoleOf(operation) != Role::kRead;
  if (const std::optional<Undecided> objection = writes ? ledger_.Objection(call) : std::nullopt)
    throw Undecided(*objection);
  if (!call.link.empty()) AimAtLink(*this, domain_, settings_, call, request);
  {
    const std::lock_guard lock(mutex_);
    if (failed_logins_.contains(call.identity)) {
      throw Undecided{Cause::kEnvironment, failed_logins_[call.identity],
                      "check the login of " + call.identity};
    }
    const Usage& usage = traffic_.operations[&operation];
    if (usage.mishaps_in_a_row >= kMostMishapsInARow * (is_cleanup ? 2 : 1))
      throw Mishap(operation, usage.last_refusal);
  }

  const auto record = std::make_shared<Record>();
  secrets_.NoteSent(call);
  record->exchange = Transmit(operation, request, call.identity);
  if (writes && WantsIfMatch(record->exchange.response))
    record->exchange = MeetPrecondition(std::move(request), call, std::move(record->exchange));
  record->call = std::move(call);
  record->body = Json::TryParse(record->text()).value_or(Json());
  Account(*record);
  const Contact::Standing standing = contact_.Weigh(*record);
  if (standing == Contact::Standing::kLost) throw Stopped();
  if (standing == Contact::Standing::kPassingOutage || IsMishap(record->exchange))
    throw Mishap(operation, OutcomeOf(*record));
  if (writes && record->ok()) ledger_.NoteWrite(*record);
  if (!writes && record->ok() && IsLasting(*record)) contact_.RelyOn(*record);
  return record;
}

// A list that no trial can take away.
bool Executor::IsLasting(const Record& read) const {
  const auto is_it = [&](const List& list) {
    return list.operation == read.call.operation && list.scope == nullptr &&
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
  const bool was_slow = error == NetworkError::kTimeout || record.status() == 429;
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
  if (error == NetworkError::kLogin && traffic_.statuses[record.call.identity].size() == 1)
    failed_logins_[record.call.identity] = OutcomeOf(record);
}

std::uint64_t Executor::requests() const {
  const std::lock_guard lock(mutex_);
  return traffic_.requests;
}

Traffic Executor::TakeTraffic() {
  const std::lock_guard lock(mutex_);
  return std::move(traffic_);
}

}  // namespace gtest_mr::internal::explore
