// Finds secrets by the names that they go under, and makes them known to Masked().
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/http/headers.h"

namespace gtest_mr::internal {

// Of a header, a parameter or a member: "X-Api-Key" and "newPassword", but not "next_page_token".
bool IsSecretName(std::string_view name);

// "MR_TOKEN_" and "ci-bot" give "MR_TOKEN_CI_BOT".
std::string SecretVariable(std::string_view stem, std::string_view name);

// What the inside of a JSON string stands for. Any other text stays as it is.
std::string JsonUnescaped(std::string_view text);

// Also as URLs and JSON write it, and as they read it.
void AddSecretInEveryForm(std::string_view value, std::string_view variable);

// One too short to be told from other text is left out, since its name masks it anyway.
void AddSecretsOfHeaders(const Headers& headers);

// The values under secret names in JSON, a form or a query, as they are written there.
std::vector<Header> NamedSecretsIn(std::string_view text);

// The text with a placeholder for each of them, and for each known secret.
std::string MaskedByNameAndValue(std::string_view text);

std::string Base64Encoded(std::string_view bytes);

}  // namespace gtest_mr::internal
