#include "explore/protocols/rest/reply_secrets.h"

namespace gtest_mr::internal::explore {

void ReplySecrets::NoteValues(const Json& value) {
  if (value.IsObject()) {
    for (const auto& member : value.Members()) NoteValues(member.value);
  } else if (value.IsArray()) {
    for (const Json& item : value) NoteValues(item);
  } else {
    sent_.insert(value.Text());
  }
}

void ReplySecrets::NoteSent(const Call& call) {
  const std::lock_guard lock(mutex_);
  if (call.body) NoteValues(*call.body);
}

void ReplySecrets::AddSecretsOf(const openapi::Operation& operation, const Exchange& exchange) {
  fields_.AddSecretsOf(&operation, exchange, [&](const std::string& value) {
    const std::lock_guard lock(mutex_);
    return sent_.contains(value);
  });
}

}  // namespace gtest_mr::internal::explore
