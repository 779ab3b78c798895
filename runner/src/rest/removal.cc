#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>

#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/support/text.h"
#include "rest/creations.h"
#include "service/acting_reads.h"
#include "service/lifeline.h"
#include "service/paths.h"
#include "service/preconditions.h"

namespace gtest_mr::internal {
namespace {

constexpr const char* kNoAnswer = "the service did not answer";
constexpr const char* kMayBeOld =
    "it may have been there before; use CleanUpWith, or a Unique() name if the service says 201";

bool SaysGone(const Exchange& exchange) {
  return exchange.response.status == 404 || exchange.response.status == 410;
}

std::string Quoted(const Exchange& exchange) {
  return Shortened(testing::PrintToString(exchange), 400);
}

bool IsTheSame(const Creation& creation, const PossibleAddress& address, const Json& read) {
  if (!RecordKeyOf(creation.record, creation.noun))
    return address.is_named && !creation.may_be_gone;
  return ShowsRecord(read, creation.record, creation.noun,
                     address.is_below && !creation.may_be_gone);
}

std::string NameOfCreation(const Creation& creation) {
  const CallRecord* const call = creation.call.get();
  if (call == nullptr) return "CleanUpWith";
  const std::string source =
      call->operation != nullptr ? call->operation->Name() : call->method() + " " + call->path;
  if (const std::optional<RecordKey> key = RecordKeyOf(creation.record, creation.noun))
    return source + ", " + key->field + " " + Shortened(key->value, 100);
  if (!creation.addresses.empty()) return source + ", at " + creation.addresses[0].path;
  const std::string& body = call->exchange.request.body;
  return body.empty() ? source : source + ", with " + Shortened(OnOneLine(body), 200);
}

}  // namespace

void PrintNotice(const char* label, const std::string& line) {
  std::printf("[ %8s ] %s\n", label, Legible(MaskedByNameAndValue(line)).c_str());
  std::fflush(stdout);
}

// The call's own headers may choose a tenant, or be its credentials.
Exchange Creations::SendLike(const CallRecord& call, const char* method, const std::string& path,
                             const std::string& if_match) {
  Request request{.method = method, .target = path};
  for (const auto& [name, value] : call.exchange.request.headers) {
    const std::string lower = Lowercase(name);
    if (lower.starts_with("content-") || lower.starts_with("if-") || lower == "accept" ||
        lower.ends_with("idempotency-key")) {
      continue;
    }
    request.headers.Add(name, value);
  }
  if (!if_match.empty()) request.headers.Add("If-Match", if_match);
  Exchange exchange = service_.client().Send(std::move(request), call.exchange.identity);
  if (exchange.request.method == "GET" && service_.document() != nullptr) {
    service_.secret_fields().AddSecretsOf(OperationAt(*service_.document(), "GET", PathOf(path)),
                                          exchange, [&](const std::string& value) {
                                            return call.exchange.request.body.find(value) !=
                                                   std::string::npos;
                                          });
  }
  is_reachable_ =
      exchange.error == NetworkError::kNone || exchange.error == NetworkError::kTooLarge;
  return exchange;
}

// Returns why it is still there, if it may be.
std::string Creations::Delete(const CallRecord& call, const std::string& path,
                              const Exchange& read) {
  Exchange removal = SendLike(call, "DELETE", path);
  if (WantsIfMatch(removal.response)) {
    const bool was_read = read.response.status != 0;
    for (const std::string& tag :
         IfMatchValues(was_read ? read.response : SendLike(call, "GET", path).response)) {
      if (WantsIfMatch(removal.response)) removal = SendLike(call, "DELETE", path, tag);
    }
  }
  const bool is_done = SaysGone(removal) ? !service_.IsLost(call.exchange.identity)
                                         : removal.response.ok() && !MayBeOutage(removal, nullptr);
  if (is_done) return "";
  may_go_later_ = may_go_later_ || MayBeOutage(removal, nullptr);
  return Quoted(removal);
}

// Sets `is_settled` unless the record may be at another address.
std::string Creations::RemoveAt(Creation& creation, const PossibleAddress& address,
                                bool& is_settled) {
  const openapi::Operation* const reader =
      service_.document() == nullptr ? nullptr
                                     : OperationAt(*service_.document(), "GET", address.path);
  Exchange read;
  if ((address.is_readable || creation.fingerprint) && (reader == nullptr || !SaysItActs(*reader)))
    read = SendLike(*creation.call, "GET", address.path);
  is_settled = !is_reachable_;
  if (!is_reachable_) return kNoAnswer;
  const std::optional<Json> body =
      read.response.ok() ? Json::TryParse(read.response.body) : std::nullopt;
  const Json record = Flattened(RecordFrom(body ? &*body : nullptr, creation.noun));
  const bool is_marked = ownership_.HasMarker(read.response.ok() ? read.response.body : "");
  const bool is_it = creation.fingerprint ? ownership_.HasMarker(address.path) || is_marked ||
                                                FitsFingerprint(record, *creation.fingerprint)
                     : RecordKeyOf(record, creation.noun)
                         ? IsTheSame(creation, address, *body)
                         : address.is_named && address.is_below && !creation.may_be_gone &&
                               !(SaysGone(read) && creation.was_changed);
  if (!is_it) {
    const bool is_unread = read.response.status != 0 && !read.response.ok() &&
                           (!SaysGone(read) || service_.IsLost(creation.call->exchange.identity));
    may_go_later_ = may_go_later_ || (is_unread && read.response.status != 405);
    if (is_unread && (!creation.may_be_gone || creation.fingerprint)) return Quoted(read);
    if (creation.fingerprint && !SaysGone(read))
      return "an earlier run made one there, but this may be another";
    return creation.may_be_gone || creation.fingerprint
               ? ""
               : "no read confirmed where it is; use CleanUpWith";
  }
  is_settled = true;
  if (!creation.is_new && creation.request.keys != nullptr) {
    creation.result.shows_marker |=
        is_marked && ownership_.HasMarker(creation.call->exchange.request.body);
    Judge(creation);
  }
  return creation.is_new ? Delete(*creation.call, address.path, read) : kMayBeOld;
}

// Looks in its list for a record whose address is not known. Only a marker makes it the session's.
std::string Creations::RemoveListed(const Creation& lost, bool& is_found) {
  const std::optional<Census> census = ReadList(*lost.call, /*needs_every_page=*/true);
  if (!census) return "its list could not be read";
  const CreateRequest request = RequestsOf(*lost.call)[0];
  const std::string& sent = lost.call->exchange.request.body;
  const std::string known = Lowercase(sent + lost.record.Dump());
  std::string problem = census->is_whole ? "" : "its list could not be read to the end";
  for (const Json& record : census->records) {
    Creation listed{.call = lost.call,
                    .noun = lost.noun,
                    .deleters = lost.deleters,
                    .record = RecordFrom(&record, lost.noun),
                    .is_new = true};
    listed.addresses = PlacesOf(listed, "");
    const std::string path = listed.addresses.empty() ? "" : listed.addresses[0].path;
    const std::string text = Lowercase(record.Dump());
    const bool has_its_marker = std::ranges::any_of(markers_, [&](const std::string& marker) {
      return known.find(marker) != std::string::npos && text.find(marker) != std::string::npos;
    });
    const bool is_like_it =
        lost.is_unanswered
            ? std::ranges::all_of(request.fields.Members(),
                                  [&](const Json::Member& field) {
                                    return !record.Has(field.key) ||
                                           record[field.key] == field.value;
                                  })
            : RecordKeyOf(listed.record, lost.noun) == RecordKeyOf(lost.record, lost.noun);
    if (ownership_.Owns(path) || ownership_.IsOld(*request.keys, record) ||
        (!has_its_marker && !is_like_it))
      continue;
    is_found = true;
    const bool is_own = has_its_marker ? ownership_.Recognises(*request.keys, path, record)
                                       : !lost.is_unanswered && lost.is_new && !lost.fingerprint;
    const std::string why = is_own ? Remove(listed) : "it may be the one that was sent";
    if (!why.empty()) PrintNotice("LEFT", NameOfCreation(listed) + ": " + why);
  }
  return is_found ? "" : problem;
}

// Returns why it is still there, if it may be.
std::string Creations::Remove(Creation& creation) {
  if (!creation.obstacle.empty()) return creation.obstacle;
  if (!is_reachable_) return kNoAnswer;
  if (creation.removal) {
    const Exchange exchange = service_.client().Send(*creation.removal, creation.remover);
    is_reachable_ = exchange.error == NetworkError::kNone;
    return exchange.response.ok() || SaysGone(exchange) ? "" : Quoted(exchange);
  }
  bool is_found = false;
  if (creation.is_unanswered) {
    const std::string doubt = "its create did not succeed, but may have made it";
    if (creation.addresses.empty()) {
      const std::string problem = RemoveListed(creation, is_found);
      return problem.empty() ? "" : doubt + ", and " + problem;
    }
    const Exchange read = SendLike(*creation.call, "GET", creation.addresses[0].path);
    if (SaysGone(read)) return "";
    const bool is_own = !creation.fingerprint || ownership_.HasMarker(creation.addresses[0].path);
    return read.response.ok() && is_own ? Delete(*creation.call, creation.addresses[0].path, read)
                                        : doubt;
  }
  std::string problem = "no DELETE for it was found; use CleanUpWith";
  for (const PossibleAddress& address : creation.addresses) {
    bool is_settled = false;
    problem = RemoveAt(creation, address, is_settled);
    if (is_settled) return problem;
  }
  const bool may_be_listed = !creation.deleters.empty() && creation.call->method() == "POST" &&
                             (creation.was_changed || creation.addresses.empty());
  if (may_be_listed && !problem.empty()) {
    ownership_.Release(creation.result.path);
    RemoveListed(creation, is_found);
  }
  return is_found ? "" : problem;
}

void Creations::RemoveAll() {
  is_reachable_ = true;
  std::vector<std::pair<Creation*, std::string>> left;
  std::ranges::reverse(creations_);
  for (Creation& creation : creations_) {
    if (creation.is_gone) continue;
    std::string problem = Remove(creation);
    may_go_later_ = may_go_later_ || !is_reachable_;
    if (!problem.empty()) {
      left.emplace_back(&creation, std::move(problem));
      continue;
    }
    creation.is_gone = true;
    AddToJournal(creation);
    if (creation.result.path.empty()) continue;
    ownership_.Release(creation.result.path);
    ownership_.NoteDeletion(creation.result.path);
    // What was created inside it went with it.
    for (const PossibleAddress& address : creation.addresses) {
      std::erase_if(left, [&](const auto& entry) {
        return entry.first->call != nullptr && IsBelow(entry.first->call->path, address.path);
      });
    }
  }
  for (const auto& [creation, why] : left)
    PrintNotice("LEFT", NameOfCreation(*creation) + ": " + why);
  creations_.clear();
  if (!may_go_later_) journal_.Remove();
}

}  // namespace gtest_mr::internal
