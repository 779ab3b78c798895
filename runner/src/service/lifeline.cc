#include "service/lifeline.h"

#include <algorithm>

#include "gtest_mr/support/text.h"
#include "rest/paths.h"
#include "service/acting_reads.h"
#include "service/words.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostTriedReads = 8;
// With one, a fault in that operation would look like the loss of the service.
constexpr std::size_t kWitnesses = 2;

bool IsDenial(const Exchange& exchange) {
  return exchange.response.status == 401 || exchange.response.status == 403;
}

bool IsPageInPlaceOfData(const Response& response, const openapi::Operation* operation) {
  const openapi::Response* const success =
      operation == nullptr ? nullptr : operation->SuccessResponse();
  const bool may_be_markup =
      success != nullptr && std::ranges::any_of(success->content, [](const openapi::Content& each) {
        return each.format != openapi::Content::Format::kJson;
      });
  const std::string* const type = response.headers.Find("Content-Type");
  const bool is_html = type != nullptr && Lowercase(*type).starts_with("text/html");
  const std::string_view text = Trim(response.body);
  return !may_be_markup && !text.empty() &&
         (text.starts_with('<') || (is_html && !Json::TryParse(text)));
}

bool Works(const Exchange& exchange, const Lifeline::Read& read) {
  return exchange.response.ok() && !MayBeOutage(exchange, read.operation);
}

}  // namespace

bool MayBeOutage(const Exchange& exchange, const openapi::Operation* operation) {
  const Response& response = exchange.response;
  if (exchange.error != NetworkError::kNone) return exchange.error != NetworkError::kTooLarge;
  if (response.status >= 300 && response.status < 400) return response.status != 304;
  if (response.ok()) return IsPageInPlaceOfData(response, operation);
  const int status = response.status;
  return status != 400 && status != 409 && status != 412 && status != 422 && status != 428;
}

std::vector<const openapi::Operation*> PlainReadsOf(const openapi::Document& document) {
  std::vector<const openapi::Operation*> reads;
  for (const openapi::Operation& operation : document.operations) {
    if (operation.method == "GET" && !IsTemplated(operation.path) &&
        std::ranges::none_of(operation.parameters, &openapi::Parameter::required) &&
        !SaysAny(operation.path, "logout|log out|signout|sign out") && !SaysItActs(operation))
      reads.push_back(&operation);
  }
  // One that needs credentials also shows that they work. Short paths, such as /me, are for all.
  std::ranges::stable_sort(reads, {}, [](const openapi::Operation* read) {
    return std::tuple(read->security.empty(), HasWord(read->path, "health ping version status"),
                      read->path.size());
  });
  return reads;
}

Lifeline::Lifeline(const std::vector<const openapi::Operation*>& plain_reads, Sender send)
    : send_(std::move(send)) {
  for (const openapi::Operation* const read : plain_reads) {
    if (plain_reads_.size() < kMostTriedReads)
      plain_reads_.push_back({read, {.target = read->path}});
  }
}

void Lifeline::Establish(const std::string& identity) {
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = witnesses_.try_emplace(identity);
  if (!is_new) return;
  for (const Read& read : plain_reads_) {
    const Exchange exchange = send_(read, identity);
    if (Works(exchange, read)) known->second.push_back(read);
    if (known->second.size() == kWitnesses || exchange.error == NetworkError::kLogin) return;
  }
}

void Lifeline::Add(const std::string& identity, Read witness) {
  Establish(identity);
  const std::lock_guard lock(mutex_);
  std::vector<Read>& reads = witnesses_[identity];
  if (reads.size() < kWitnesses &&
      std::ranges::count(reads, witness.operation, &Read::operation) == 0)
    reads.push_back(std::move(witness));
}

std::vector<Lifeline::Read> Lifeline::WitnessesOf(const std::string& identity) const {
  const std::lock_guard lock(mutex_);
  const auto found = witnesses_.find(identity);
  return found == witnesses_.end() ? std::vector<Read>() : found->second;
}

std::optional<Exchange> Lifeline::Outage(const std::string& identity) const {
  std::optional<Exchange> failure;
  for (const Read& read : WitnessesOf(identity)) {
    Exchange exchange = send_(read, identity);
    // A read that is open to all does not outweigh a denial.
    if (Works(exchange, read) &&
        (!failure || !IsDenial(*failure) || SignOfLogin(read, identity) != Sign::kNone))
      return std::nullopt;
    if (!failure) failure = std::move(exchange);
  }
  return failure;
}

Lifeline::Sign Lifeline::SignOfLogin(const Read& read, const std::string& identity) const {
  if (identity.empty()) return Sign::kNone;
  const Exchange own = send_(read, identity);
  if (!Works(own, read)) return Sign::kNone;
  const Exchange anonymous = send_(read, "");
  if (!Works(anonymous, read)) {
    const int status = anonymous.response.status;
    return status != 0 && status < 500 && status != 429 ? Sign::kAccess : Sign::kNone;
  }
  // A clock in the reply, or another client's write, makes any two differ.
  const bool differs = anonymous.response.body != own.response.body &&
                       send_(read, identity).response.body == own.response.body &&
                       send_(read, "").response.body == anonymous.response.body;
  if (!differs) return Sign::kNone;
  return own.response.body.find('[') == std::string::npos ? Sign::kOwnAccount : Sign::kOwnList;
}

bool Lifeline::IsRecognised(const std::string& identity) {
  std::unique_lock lock(mutex_);
  const std::size_t first = signs_[identity].first;
  lock.unlock();
  for (std::size_t step = 0; step < plain_reads_.size(); ++step) {
    const std::size_t at = (first + step) % plain_reads_.size();
    const Sign sign = SignOfLogin(plain_reads_[at], identity);
    if (sign == Sign::kNone) continue;
    lock.lock();
    signs_[identity] = {at, sign};
    return true;
  }
  return false;
}

bool Lifeline::WasToldByContent(const std::string& identity) const {
  const std::lock_guard lock(mutex_);
  return signs_.contains(identity) && signs_.at(identity).second == Sign::kOwnList;
}

}  // namespace gtest_mr::internal
