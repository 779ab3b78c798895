// Finds what proves a login in its reply: a token, cookies, and the values that go with them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gtest_mr/http/client.h"

namespace gtest_mr::internal {

struct LoginProof {
  std::vector<Credential> credentials;
  std::vector<std::string> commands;  // one for each, which prints its secret
  std::optional<double> life_seconds;
};

// Throws Error for a place in the reply, such as `token_at`, that is malformed.
void CheckPlacesOf(const Login& login);

// Throws Error, which says what the reply lacks.
LoginProof ProofIn(const Exchange& exchange, const Login& login, const HttpOptions& options);

}  // namespace gtest_mr::internal
