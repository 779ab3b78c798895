// Finds secrets by the names that they go under, and makes them known to Masked().
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/http/headers.h"

namespace gtest_mr::internal {

// Starts the variable of a secret that is no identity's.
inline constexpr std::string_view kNamedStem = "MR_SECRET_";

// Of a header, a parameter or a member: "X-Api-Key" and "newPassword", but not "next_page_token".
bool IsSecretName(std::string_view name);

// Of a token against forged requests: "X-CSRFToken", "XSRF-TOKEN".
bool IsCsrfName(std::string_view name);

// "MR_TOKEN_" and "ci-bot" give "MR_TOKEN_CI_BOT".
std::string SecretVariable(std::string_view stem, std::string_view name);

// What the inside of a JSON string stands for. Any other text stays as it is.
std::string JsonUnescaped(std::string_view text);

// AddSecret(), also for the value as URLs and JSON read it, and as a form writes it.
void AddSecretInEveryForm(std::string_view value, std::string_view variable,
                          std::string_view label = {});

// One too short to be told from other text is left out, since its name masks it anyway.
void AddSecretsOfHeaders(const Headers& headers);

// The `name=value` parts of a query, a form or a Cookie header, as they are written there.
std::vector<Header> PairsIn(std::string_view text, std::string_view separators);

// The values under secret names in JSON, a form or a query, as they are written there.
std::vector<Header> NamedSecretsIn(std::string_view text);

// The text with a placeholder for each of them.
std::string MaskedByName(std::string_view text);

// The same, and for each known secret.
std::string MaskedByNameAndValue(std::string_view text);

}  // namespace gtest_mr::internal
