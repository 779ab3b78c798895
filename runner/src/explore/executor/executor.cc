#include "explore/executor/executor.h"

#include <thread>
#include <utility>

#include "explore/executor/link_guard.h"
#include "explore/model/values.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/openapi/serialize.h"
#include "gtest_mr/support/error.h"

namespace gtest_mr::internal::explore {
namespace {

// After so many slow ones, an operation is left alone, since each may cost a whole time-out.
constexpr int kMostMishapsInARow = 4;
// With the pause, enough for a service to restart.
constexpr int kMostSilencesInARow = 24;
constexpr std::chrono::milliseconds kPauseAfterSilence(500);
constexpr std::size_t kMostLoggedBodyBytes = std::size_t{128} << 20;

// Such a reply says nothing of what the service would have answered.
bool IsMishap(const Exchange& exchange) {
  const int status = exchange.response.status;
  return exchange.error != NetworkError::kNone || status == 408 || status == 429 ||
         (status >= 502 && status <= 504);
}

Undecided Mishap(const Operation& operation, const std::string& outcome) {
  const bool is_throttled = outcome.starts_with("429");
  return {Cause::kEnvironment, operation.Name() + ": " + outcome,
          is_throttled                ? "lower --rate-limit"
          : outcome.starts_with("50") ? "check the service, or lower --workers"
                                      : "check the service, or raise --timeout",
          /*may_pass=*/true};
}

}  // namespace

std::string OutcomeOf(const Record& record) {
  const Exchange& exchange = record.exchange;
  if (exchange.error != NetworkError::kNone) return BriefText(exchange.error_text);
  return std::to_string(record.status()) +
         (record.text().empty() ? "" : " " + BriefText(record.text()));
}

Executor::Executor(const Domain& domain, const Settings& settings,
                   const std::atomic<bool>& interrupted)
    : domain_(domain),
      settings_(settings),
      interrupted_(interrupted),
      ledger_(domain),
      client_(Logging(settings.http)) {}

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
  if (lost_service_) return "the service could not be reached";
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  return settings_.max_seconds > 0 && elapsed.count() >= settings_.max_seconds
             ? "--max-time ran out"
             : "";
}

Reply Executor::Send(Call call, bool is_cleanup) {
  const Operation& operation = *call.operation;
  if (lost_service_ || (!is_cleanup && !StopReason().empty())) throw Stopped();
  Require(operation);
  Request request;
  try {
    request = openapi::Serialize(operation, {call.parameters, call.body});
  } catch (const Error& error) {
    throw Undecided{Cause::kData, BriefText(error.what()),
                    "give the value under `values` in the config"};
  }
  if (domain_.RoleOf(operation) != Role::kRead && !ledger_.Permits(call)) {
    throw Undecided{Cause::kData, operation.Name() + " would change what this run did not create"};
  }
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
  record->exchange = client_.Send(std::move(request), call.identity);
  record->call = std::move(call);
  record->body = Json::TryParse(record->text()).value_or(Json());
  const bool is_mishap = IsMishap(record->exchange);
  Account(*record, is_mishap);
  if (is_mishap) throw Mishap(operation, OutcomeOf(*record));
  return record;
}

void Executor::Account(const Record& record, bool is_mishap) {
  const NetworkError error = record.exchange.error;
  const bool is_silence = error == NetworkError::kUnreachable || error == NetworkError::kTls;
  std::unique_lock lock(mutex_);
  ++traffic_.requests;
  ++traffic_.statuses[record.call.identity][record.status()];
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
  has_connected_ = has_connected_ || record.status() != 0;
  silences_in_a_row_ = is_silence ? silences_in_a_row_ + 1 : 0;
  if (!is_silence) return;
  if (!has_connected_ || silences_in_a_row_ >= kMostSilencesInARow) lost_service_ = true;
  lock.unlock();
  if (!lost_service_) std::this_thread::sleep_for(kPauseAfterSilence);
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
