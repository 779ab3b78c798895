// Tells a refusal of one call from a refusal of all: bad credentials, or a wrong base URL.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gtest_mr/http/client.h"
#include "gtest_mr/openapi/document.h"
#include "rest/call_record.h"
#include "service/lifeline.h"

namespace gtest_mr::internal {

// Threads may share it. Its questions may send a few GETs of their own.
class Access {
 public:
  // `document` may be null.
  Access(const HttpClient& client, const openapi::Document* document);

  void Observe(const CallRecord& call);

  // Whether the call was refused because the credentials of its identity do not work, or no longer.
  bool HasBadCredentials(const CallRecord& call);

  // Whether anything so far shows that calls like this one can get through.
  bool CanGetThrough(const CallRecord& call, bool is_anonymous_on_purpose);

  bool HasSucceeded();

  // Whether anything so far shows that the service knows the call's identity from a stranger.
  bool IsShownToWork(const CallRecord& call);

  // Whether a plain read works for the identity, if the document has any.
  bool Answers(const std::string& identity);

  // The reply to a read that worked for the identity, or else for the first one, if it fails now.
  std::optional<Exchange> Outage(const std::string& identity);

 private:
  // kServed: so is a caller without credentials.
  enum class Standing : std::uint8_t { kUnknown, kRejected, kServed, kAccepted };

  struct GoodRead {
    Request request;
    bool is_lasting = false;  // no relation is likely to take it away
  };

  bool IsRepeatable(const CallRecord& call);
  bool NeedsNoCredentials(const CallRecord& call) const;
  Standing Try(const Request& read, const std::string& identity) const;
  bool RejectsMadeUpSecret(const Request& read, const Identity& identity) const;
  Standing Probe(const std::string& identity);

  const HttpClient& client_;
  const openapi::Document* document_;
  const std::vector<const openapi::Operation*> plain_operations_;
  std::vector<Request> plain_reads_;
  Lifeline lifeline_;

  std::recursive_mutex mutex_;
  std::map<std::string, GoodRead> good_reads_;       // by identity
  std::map<std::string, Standing> first_standings_;  // by identity
  std::map<std::string, bool> is_known_;             // by identity, once it was tried
  std::map<const openapi::Operation*, bool> acts_;
  bool has_succeeded_ = false;
  bool has_found_a_path_ = false;
  bool has_got_through_ = false;
};

}  // namespace gtest_mr::internal
