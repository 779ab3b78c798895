// The record of one request and what came of it.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "gtest_mr/http/identity.h"
#include "gtest_mr/http/request.h"
#include "gtest_mr/http/response.h"

namespace gtest_mr {

// Why there is no whole reply.
enum class NetworkError : std::uint8_t {
  kNone,
  kUnreachable,  // nothing was sent
  kTls,
  kTimeout,
  kBroken,    // the connection ended, or the reply was not HTTP
  kTooLarge,  // the reply, not the request
  kLogin,     // the identity's login failed, so nothing was sent
};

// A credential without its secret.
struct UsedCredential {
  Credential::Place place = Credential::Place::kHeader;
  std::string name;
  std::string prefix;
  std::string variable;  // which stands for the secret: "MR_TOKEN_ALICE"; empty if there is none
  bool needs_escaping = false;
  std::string command{};  // prints the secret, if that comes from a login
};

struct Exchange {
  std::string identity;  // empty for none
  std::string origin;

  // As sent, but for the credentials. Its target has the base URL's path.
  Request request;
  std::vector<UsedCredential> credentials;

  Response response;
  NetworkError error = NetworkError::kNone;
  std::string error_text;

  std::chrono::system_clock::time_point started;
  std::chrono::duration<double> elapsed{};

  std::string url() const { return origin + request.target; }
};

// A copy that is fit to print or store. It lacks every known secret, and the values of headers,
// parameters and JSON members whose names are those of secrets.
Exchange WithoutSecrets(Exchange exchange);

void PrintTo(const Exchange& exchange, std::ostream* stream);

}  // namespace gtest_mr
