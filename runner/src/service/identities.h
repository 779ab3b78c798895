// The users that call a service, as flags and variables give them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/http/client.h"
#include "gtest_mr/openapi/document.h"

namespace gtest_mr::internal {

// Replaces the identity of that name in its place, so that the first stays the first; or adds it.
void PutIdentity(std::vector<Identity>& identities, Identity identity);

// What becomes of an earlier credential of the user's in the same header or parameter.
enum class SameName : std::uint8_t { kStays, kGoes };

// From "NAME=Header: value". A user of that name keeps its other credentials. Throws Error.
void AddCredential(std::vector<Identity>& identities, std::string_view text, SameName same_name);

// From "Header: value". Throws Error.
void PutHeader(Headers& headers, std::string_view text);

// Adds an identity for each MR_TOKEN_NAME that none stands for yet. It is a bearer token, unless
// the document knows only API keys.
void AddTokenVariables(const openapi::Document* document, HttpOptions& options);

// Tells each login of the API keys and CSRF headers that the document asks for and the options do
// not give, so that it takes them from its reply.
void FitLoginsTo(const openapi::Document& document, HttpOptions& options);

// Makes their secrets known to Masked(). Throws Error for credentials that cannot be sent.
void AddSecretsOfOptions(HttpOptions options);

// With no credentials, and as the first identity only if that is refused. A document is often
// public, where a token with few rights would be refused.
Exchange FetchDocument(const HttpClient& client, const std::string& url);

}  // namespace gtest_mr::internal
