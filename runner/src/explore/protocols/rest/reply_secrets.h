// Makes the secrets of each call known to Masked(), before anything can quote it.
#pragma once

#include <mutex>
#include <unordered_set>

#include "explore/domain/record.h"
#include "gtest_mr/openapi/secret_fields.h"

namespace gtest_mr::internal::explore {

// Threads may share it.
class ReplySecrets {
 public:
  explicit ReplySecrets(const openapi::Document& document) : fields_(document) {}

  // Before it goes out, since another worker may read what it writes.
  void NoteSent(const Call& call);

  void AddSecretsOf(const openapi::Operation& operation, const Exchange& exchange);

 private:
  void NoteValues(const Json& value);

  const SecretFields fields_;
  std::mutex mutex_;
  std::unordered_set<std::string> sent_;
};

}  // namespace gtest_mr::internal::explore
