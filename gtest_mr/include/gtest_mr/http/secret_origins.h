// Knows secrets by where the user gave them, whatever their names, and makes them known to
// Masked().
#pragma once

#include <string>
#include <string_view>

#include "gtest_mr/http/request.h"
#include "gtest_mr/http/response.h"

namespace gtest_mr::internal {

// The label of a key that goes as the user name of Basic authentication.
inline constexpr std::string_view kUserLabel = "basic user";

// AddSecretInEveryForm(), and also for where Base64 holds it.
void AddCredential(std::string_view value, std::string_view variable, std::string_view label);

// The token, and the password in it. With no password, the user name is the secret.
void AddSecretsOfBasic(std::string_view token, std::string_view variable, std::string_view owner);

// Whether it reads as a key and not as a setting: "X-Gate: 9f3b7c1e", but not "X-Tenant: acme-2".
bool LooksLikeKey(std::string_view name, std::string_view value);

// Whether its name says that it is a setting or names someone: "Accept", "grant_type", "email".
bool IsSetting(std::string_view name, std::string_view value);

// The value of a header that is known to hold a credential, without a scheme such as "Bearer".
void AddCredentialOfHeader(const Header& header);

// Of a header for every request: its value, or each of its cookies, if that LooksLikeKey().
void AddSecretsOfGivenHeader(const Header& header);

// Of a document's URL: the password, and all in the query but settings such as "format=json".
void AddSecretsOfUrl(std::string_view url);

// Every value in its query, headers and body, but for settings.
void AddSecretsOfLogin(const Request& request, std::string_view owner);

// What it gives beside the token that is used, such as a token to renew that one.
void AddSecretsOfLoginReply(const Response& response);

}  // namespace gtest_mr::internal
