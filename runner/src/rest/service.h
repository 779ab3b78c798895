// The service that tests call: what the code, the flags and the environment say of it.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/http/client.h"
#include "gtest_mr/openapi/document.h"
#include "gtest_mr/openapi/secret_fields.h"
#include "gtest_mr/search/case_report.h"
#include "rest/access.h"
#include "rest/deleters.h"
#include "service/ownership.h"

namespace gtest_mr::internal {

// It loads each part on first use, and all that load throw Error. Threads may share it.
class Service {
 public:
  Service(std::string spec, HttpOptions options);

  static std::shared_ptr<Service> Current();

  // Makes those of its options known to Masked(). It neither sends nor throws.
  void AddSecrets();

  // Null if none was named.
  const openapi::Document* document();
  const openapi::Document& RequireDocument(std::string_view what_for);

  const HttpClient& client();

  // Ask after client().
  const SecretFields& secret_fields() const { return secret_fields_; }

  // Of a POST of the document.
  const std::vector<Deleter>& DeletersOf(const openapi::Operation& post);

  // Of a create. `place` points to the record in its body.
  const CreateKeys& KeysOf(const CallRecord& create, const std::string& place,
                           const std::string& noun, const std::string& item_path);
  // What all sessions of the program have made.
  Ownership& ownership() { return ownership_; }
  // True once, for the session that is to clean up after killed runs.
  bool TakeOverJournals() { return !has_taken_over_.exchange(true); }

  // Whether a read works for the identity, and whether those that did no longer do. Ask after
  // client().
  bool Answers(const std::string& identity) { return access_->Answers(identity); }
  bool IsLost(const std::string& identity) { return access_->Outage(identity).has_value(); }

  // The client's name for an identity, or for the first one.
  std::string IdentityNamed(const std::optional<std::string>& name);

  // Why the reply says nothing of any relation, if that is so. `may_have_lost_rights` is for a
  // user whose rights the relation itself may have taken away.
  std::string Obstacle(const CallRecord& call, bool may_have_lost_rights);

  // Refusals are evidence only if such calls can get through at all. Ask after Obstacle().
  Premise PremiseOf(const CallRecord& call, bool is_anonymous_on_purpose);
  // What another user cannot do or see is evidence only if their credentials work.
  std::optional<Premise> PremiseOfIdentity(const CallRecord& call);

  // A remedy for a 404, if the base URL looks wrong and no call has succeeded.
  std::string BasePathHint();

 private:
  void Configure();
  std::string Fetch(const std::string& url) const;

  std::string spec_;
  HttpOptions options_;
  std::recursive_mutex mutex_;
  bool is_configured_ = false;
  std::optional<openapi::Document> document_;
  SecretFields secret_fields_;
  std::optional<HttpClient> client_;
  std::optional<Access> access_;
  std::map<const openapi::Operation*, std::vector<Deleter>> deleters_;
  std::map<std::string, CreateKeys> keys_;  // by operation and place
  Ownership ownership_;
  std::atomic<bool> has_taken_over_ = false;
  std::atomic<bool> has_added_secrets_ = false;
};

}  // namespace gtest_mr::internal
