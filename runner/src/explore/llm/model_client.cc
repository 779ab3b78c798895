#include "explore/llm/model_client.h"

#include <cmath>
#include <cstdlib>
#include <thread>

#include "gtest_mr/http/retry_after.h"
#include "gtest_mr/http/secret_origins.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/support/error.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr const char* kOwnServerKey = "GTEST_MR_MODEL_KEY";
constexpr const char* kNewerLimit = "max_completion_tokens";
constexpr int kMostModelRetries = 3;
constexpr double kFirstModelWaitSeconds = 0.5;
constexpr std::uint64_t kLeastHalvedLimit = 2000;

struct Variable {
  std::string name;
  std::string value;
};

// The first that is set and not empty, in lower case or in upper.
Variable FirstVariable(const Words& names) {
  for (const std::string& name : names) {
    for (const std::string& spelling : {name, Uppercase(name)}) {
      const char* const value = std::getenv(spelling.c_str());
      if (value != nullptr && *value != '\0') return {spelling, value};
    }
  }
  return {};
}

Variable ProxyVariableFor(const std::string& url) {
  return FirstVariable({url.starts_with("https:") ? "https_proxy" : "http_proxy", "all_proxy"});
}

bool HasAnyText(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return HasText(text, part); });
}

// A quota that is used up has the status of a rate limit, but no wait restores it.
bool IsOutOfQuota(const Response& response) {
  return response.status == 429 &&
         HasAnyText(response.body, {"insufficient_quota", "enforced_spend_limit_reached"});
}

bool IsPassingTrouble(const Exchange& exchange) {
  const int status = exchange.response.status;
  return exchange.error == NetworkError::kBroken || exchange.error == NetworkError::kUnreachable ||
         status == 408 || (status == 429 && !IsOutOfQuota(exchange.response)) ||
         (status >= 500 && status != 501);
}

// Time-outs, busy servers and prompts that are refused may all be different the next time.
bool IsLastingTrouble(const Exchange& exchange) {
  const int status = exchange.response.status;
  if (exchange.error == NetworkError::kUnreachable) return true;
  return !IsPassingTrouble(exchange) && exchange.error != NetworkError::kTimeout && status != 400 &&
         status != 413 && status != 422;
}

double SecondsToWait(const Headers& headers, int retries) {
  // OpenAI and Azure give the same more exactly.
  if (const std::string* const text = headers.Find("retry-after-ms")) {
    if (const std::optional<double> milliseconds = NumberOf(*text)) return *milliseconds / 1000;
  }
  const auto asked = RetryAfter(headers);
  return asked ? asked->count() : kFirstModelWaitSeconds * std::pow(2, retries);
}

std::string TroubleText(const Exchange& exchange) {
  if (exchange.error == NetworkError::kNone) {
    const Json body = Json::TryParse(exchange.response.body).value_or(Json());
    const Json* const message = body.FindAt("/error/message");
    return "it answered " + std::to_string(exchange.response.status) + " " +
           BriefText(message != nullptr ? message->Text() : exchange.response.body);
  }
  const std::string proxy = ProxyVariableFor(exchange.origin).name;
  return BriefText(exchange.error_text) +
         (exchange.error == NetworkError::kTimeout ? "; raise --model-timeout or --max-time"
          : exchange.error == NetworkError::kTls   ? "; give its certificate authority with --ca"
          : proxy.empty()                          ? "; check that its server runs at that URL"
                          : "; check " + proxy + ", or list the model's host in no_proxy");
}

}  // namespace

ModelClient::ModelClient(const ModelChoice& choice, const Settings& settings,
                         const std::atomic<bool>& interrupted)
    : choice_(choice),
      settings_(settings),
      interrupted_(interrupted),
      provider_(*FindProvider(choice.provider)),
      url_(choice.url.empty() ? std::string(provider_.url) : choice.url),
      ca_(settings.http.tls.ca) {
  // A provider's key goes only to the provider.
  const std::string variable(is_hosted() ? provider_.key_variable : kOwnServerKey);
  key_ = FirstVariable({variable}).value;
  if (!key_.empty()) AddCredential(key_, variable, "");
  AddSecretsOfUrl(url_);
  if (settings.models.context_tokens < kLeastContextForThought) TryOlderLimit();
}

// Some servers, such as llama.cpp before February 2026, ignore the limit's newer name in silence.
void ModelClient::TryOlderLimit() {
  if (!is_hosted() && !refuses_older_limit_ && IsAmong(kNewerLimit, provider_.dispensable))
    AddOnce(refused_, kNewerLimit);
}

Exchange ModelClient::Post(const Prompt& prompt, double seconds) {
  const std::string base(PathOf(url_));
  const std::string query = url_.substr(base.size());
  Request request{"POST", std::string(provider_.path) + query, provider_.headers(key_, query),
                  provider_.request(choice_.name, prompt, refused_).Dump()};
  request.headers.Set("Content-Type", "application/json");
  const auto send = [&](const std::string& ca) {
    return HttpClient({.url = base,
                       .tls = {.ca = ca},
                       .proxy = ProxyVariableFor(base).value,
                       .timeout = std::chrono::duration<double>(seconds),
                       .max_retries = 0,
                       .no_proxy = FirstVariable({"no_proxy"}).value,
                       .gives_up = [this] { return interrupted_.load(); }})
        .Send(request);
  };
  Exchange exchange = send(ca_);
  // --ca may be meant for the service alone. Nothing was sent, since the handshake failed.
  if (exchange.error != NetworkError::kTls || ca_.empty()) return exchange;
  exchange = send("");
  if (exchange.error != NetworkError::kTls) ca_.clear();
  return exchange;
}

// Servers that share an API differ in what they take, and only a refusal tells.
bool ModelClient::Adapt(const Response& refusal, Prompt& prompt) {
  if (refusal.status != 400 && refusal.status != 422) return false;
  const std::string& words = refusal.body;
  const bool is_too_high =
      HasAnyText(words, {"max_tokens", kNewerLimit, "context length"}) &&
      HasAnyText(words, {"too large", "maximum", "at most", "less than", "exceed"});
  if (is_too_high) {
    if (prompt.most_tokens <= kLeastHalvedLimit) return false;
    prompt.most_tokens /= 2;
    return true;
  }
  if (!refuses_older_limit_ && IsIn(kNewerLimit, refused_) && HasText(words, "max_tokens")) {
    std::erase(refused_, kNewerLimit);
    refuses_older_limit_ = true;
    return true;
  }
  for (const std::string_view member : SplitAtEach(provider_.dispensable, ' ')) {
    if (!HasText(words, member) || IsIn(member, refused_)) continue;
    refused_.emplace_back(member);
    return true;
  }
  return false;
}

Completion ModelClient::Complete(Prompt prompt, double seconds) {
  if (is_hosted() && key_.empty())
    throw ModelFailure{std::string(provider_.key_variable) + " is not set", /*is_lasting=*/true};
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const auto patience = [&] {
    return std::clamp(seconds - elapsed(), 1e-6, settings_.models.timeout_seconds);
  };
  const std::uint64_t limit = prompt.most_tokens;
  try {
    for (int retries = 0; !interrupted_;) {
      const Exchange exchange = Post(prompt, patience());
      if (exchange.response.ok()) {
        if (prompt.most_tokens < limit) most_answer_tokens_ = prompt.most_tokens;
        Completion completion = provider_.read(Json::Parse(exchange.response.body, "its reply"));
        if (completion.output_tokens > prompt.most_tokens) TryOlderLimit();
        return completion;
      }
      if (interrupted_) break;
      if (exchange.error == NetworkError::kTimeout) TryOlderLimit();
      if (Adapt(exchange.response, prompt)) continue;
      const bool is_lasting = IsLastingTrouble(exchange);
      if (!IsPassingTrouble(exchange) || retries == (is_lasting ? 1 : kMostModelRetries))
        throw ModelFailure{TroubleText(exchange), is_lasting};
      const double wait = SecondsToWait(exchange.response.headers, retries++);
      if (wait > patience()) {
        throw ModelFailure{TroubleText(exchange) + ", and a wait of " +
                               NumberAsJson(std::ceil(std::min(wait, 1e9))).Dump() +
                               " s is more than --model-timeout or --max-time allows",
                           /*is_lasting=*/true};
      }
      for (const double end = elapsed() + wait; elapsed() < end && !interrupted_;)
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  } catch (const Error& error) {
    throw ModelFailure{BriefText(error.what()), /*is_lasting=*/true};
  }
  throw ModelFailure{"the run was interrupted", /*is_lasting=*/true};
}

}  // namespace gtest_mr::internal::explore
