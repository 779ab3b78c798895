#include "gtest_mr/openapi/secret_fields.h"

#include <gmock/gmock.h>

#include "gtest_mr/support/secrets.h"

namespace gtest_mr {
namespace {

// The reply as it would be printed. Secrets last as long as the process, so each call needs its
// own.
std::string MaskedReply(const std::string& schema, const std::string& reply) {
  const openapi::Document document = openapi::Parse(
      "openapi: 3.1.0\n"
      "components: {schemas: {Once: {type: string, description: Shown only once.}}}\n"
      "paths: {/a: {get: {responses: {200: {content: {application/json: {schema: " +
      schema + "}}}}}}}");
  Exchange exchange;
  exchange.response = {.status = 200, .body = reply};
  internal::SecretFields(document).AddSecretsOf(
      document.operations.data(), exchange,
      [](const std::string& value) { return value == "sent"; });
  return internal::Masked(reply);
}

bool IsSecretIfDescribedAs(const std::string& description) {
  static int count = 0;
  const std::string reply = Json{{"f", "described-" + std::to_string(1000 + ++count)}}.Dump();
  const Json schema = {{"properties", {{"f", {{"type", "string"}, {"description", description}}}}}};
  return MaskedReply(schema.Dump(), reply) != reply;
}

TEST(SecretFields, ADescriptionSaysSo) {
  for (const char* const description :
       {"Secret.", "The webhook's signing secret", "API key for this project", "This is a secret",
        "The plaintext value of the token", "Key used to sign payloads", "Shown only once.",
        "Only returned on creation", "A link. Keep it private!", "Do not share this with anyone",
        "It cannot be retrieved again", "Connection string (sensitive)", "One-time password",
        "Shown once and never stored", "The link to the page is secret"}) {
    EXPECT_TRUE(IsSecretIfDescribedAs(description)) << description;
  }
}

TEST(SecretFields, ADescriptionOnlyMentionsOne) {
  for (const char* const description :
       {"Name of the API key", "The secret's id", "Not a secret", "Token for the next page",
        "The public key, to verify what we sign", "Tokens used", "The title, case-sensitive",
        "Shown once the order is paid", "When the password was changed", "The key of the project",
        "Visible in private posts"}) {
    EXPECT_FALSE(IsSecretIfDescribedAs(description)) << description;
  }
}

TEST(SecretFields, WhatAReplyOrItsHeaderIsSaidToBeHoldsForACopyOfTheOperation) {
  const openapi::Document document = openapi::Parse(
      "openapi: 3.1.0\n"
      "paths: {/a: {get: {responses: {200: {description: The new API key, "
      "headers: {Stamp: {description: Keep it private., schema: {type: string}}}}}}}}");
  const std::vector<openapi::Operation> copies(document.operations.begin(),
                                               document.operations.end());
  Exchange exchange;
  exchange.response = {
      .status = 200, .headers = {{"Stamp", "stamped"}}, .body = R"({"value": "of-a-copy"})"};
  internal::SecretFields(document).AddSecretsOf(copies.data(), exchange,
                                                [](const std::string&) { return false; });
  EXPECT_EQ(internal::Masked("stamped of-a-copy"), "${MR_SECRET_STAMP} ${MR_SECRET_VALUE}");
}

TEST(SecretFields, OfUndescribedRecordsUnderASecretsNameOnlyTheKeysAreSecret) {
  EXPECT_EQ(MaskedReply("{properties: {pin: {$ref: '#/components/schemas/Once'}}}",
                        R"({"filters": {"pin": [{"operator": "new", "value": "held"}]}})"),
            R"({"filters": {"pin": [{"operator": "new", "value": "${MR_SECRET_VALUE}"}]}})");
}

TEST(SecretFields, TheServicesOwnDocumentHoldsNone) {
  const std::string own = R"({"openapi": "3.1.0", "paths": {}, "x": {"pin": {"type": "integer"}}})";
  EXPECT_EQ(MaskedReply("{properties: {pin: {$ref: '#/components/schemas/Once'}}}", own), own);
}

TEST(SecretFields, AreFoundAtAnyDepth) {
  EXPECT_EQ(MaskedReply("{items: {oneOf: [{type: integer}, {additionalProperties: {properties: "
                        "{f: {$ref: '#/components/schemas/Once', description: Other words}}}}]}}",
                        R"([1, {"any": {"f": "deep-one", "g": "beside"}}])"),
            R"([1, {"any": {"f": "${MR_SECRET_F}", "g": "beside"}}])");
}

TEST(SecretFields, OfARecordThatIsACredentialOnlyTheKeysAreSecret) {
  EXPECT_EQ(MaskedReply(
                "{description: An API key, properties: {name: {}, key: {}, pw: {}, at: {}}}",
                R"({"name": "n", "key": "its-key", "pw": "r4nd0m", "at": "2024-05-01T10:00:00Z"})"),
            R"({"name": "n", "key": "${MR_SECRET_KEY}", "pw": "${MR_SECRET_PW}", )"
            R"("at": "2024-05-01T10:00:00Z"})");
}

TEST(SecretFields, ANameHoldsWhereTheDocumentIsSilentAndWhatWasSentIsData) {
  EXPECT_EQ(MaskedReply("{properties: {f: {format: password}}}",
                        R"({"f": "sent", "envelope": {"f": "wrapped"}})"),
            R"({"f": "sent", "envelope": {"f": "${MR_SECRET_F}"}})");
}

}  // namespace
}  // namespace gtest_mr
