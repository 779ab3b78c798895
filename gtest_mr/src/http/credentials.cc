#include "http/credentials.h"

#include <algorithm>
#include <map>
#include <utility>

#include "gtest_mr/http/base64.h"
#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/http/secret_origins.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/secrets.h"
#include "gtest_mr/support/text.h"
#include "http/header_syntax.h"
#include "http/login_reply.h"

namespace gtest_mr::internal {
namespace {

using Place = Credential::Place;

constexpr double kShareOfLifeUsed = 0.9;
constexpr double kLongestLifeSeconds = 1e8;
constexpr std::size_t kMostQuotedBytes = 300;

std::string BasicToken(const Credential& credential) {
  return Base64Encoded(credential.name + ":" + credential.secret);
}

std::string ProblemWith(const Credential& credential) {
  if (credential.place == Place::kBasic) {
    return credential.name.find(':') == std::string::npos ? "" : "its user name has a colon";
  }
  if (credential.secret.empty()) return "its secret is empty";
  if (credential.place == Place::kQuery) return "";
  if (!IsHeaderName(credential.name)) return "the name of its header or cookie is malformed";
  return IsHeaderValue(credential.prefix + credential.secret) ? "" : "its secret has a line break";
}

void AddSecretsOfCredential(const Credential& credential, const std::string& variable,
                            const std::string& owner) {
  if (credential.place == Place::kBasic) {
    AddCredential(credential.secret, variable, credential.name);
    AddSecretsOfBasic(BasicToken(credential), SecretVariable("MR_BASIC_", owner), owner);
    return;
  }
  const std::string scheme(Trim(credential.prefix));
  AddCredential(credential.secret, variable, scheme.empty() ? credential.name : scheme);
  if (EqualsIgnoringCase(scheme, "Basic")) AddSecretsOfBasic(credential.secret, variable, owner);
  if (!EqualsIgnoringCase(credential.name, "Cookie")) return;
  for (const auto& [name, value] : PairsIn(credential.secret, ";")) {
    if (!IsSetting(name, value)) AddCredential(value, SecretVariable(kNamedStem, name), name);
  }
}

// Such as "X-Tenant: acme", beside the header that has the token.
bool IsShortSetting(const Credential& credential) {
  return credential.place == Place::kHeader && credential.secret.size() < kShortestEmbeddedSecret &&
         IsSetting(credential.name, credential.secret);
}

}  // namespace

CredentialSet::CredentialSet(std::vector<Credential> credentials, const std::string& owner,
                             const std::vector<std::string>& commands)
    : credentials_(std::move(credentials)) {
  std::map<std::pair<bool, std::string>, std::string> variables;
  for (const Credential& credential : credentials_) {
    if (const std::string problem = ProblemWith(credential); !problem.empty()) {
      throw Error("the identity \"" + Legible(owner) + "\" cannot be used: " + problem);
    }
    if (credentials_.size() > 1 && IsShortSetting(credential)) {
      used_.push_back(
          {credential.place, credential.name, credential.prefix + credential.secret, ""});
      continue;
    }
    const bool is_basic = credential.place == Place::kBasic;
    // A secret that goes in two places has one variable.
    std::string& variable = variables[{is_basic, credential.secret}];
    if (variable.empty()) {
      variable = SecretVariable(is_basic ? "MR_PASSWORD_" : "MR_TOKEN_", owner);
      if (variables.size() > 1) variable += "_" + std::to_string(variables.size());
    }
    AddSecretsOfCredential(credential, variable, owner);
    used_.push_back({credential.place, credential.name, credential.prefix, variable,
                     PercentEncoded(credential.secret) != credential.secret,
                     used_.size() < commands.size() ? commands[used_.size()] : ""});
  }
}

void CredentialSet::AddTo(Request& request) const {
  for (const Credential& credential : credentials_) {
    const std::string value = credential.prefix + credential.secret;
    const bool is_cookie = credential.place == Place::kCookie;
    if (credential.place == Place::kBasic) {
      request.headers.Set("Authorization", "Basic " + BasicToken(credential));
    } else if (credential.place == Place::kQuery) {
      const std::string pair = PercentEncoded(credential.name) + "=" + PercentEncoded(value);
      const std::size_t query = request.target.find('?');
      if (request.target.find(pair, query) != std::string::npos) continue;  // a redirect kept it
      request.target += (query == std::string::npos ? "?" : "&") + pair;
    } else if (is_cookie || EqualsIgnoringCase(credential.name, "Cookie")) {
      const std::string* const others = request.headers.Find("Cookie");
      std::string cookies = others == nullptr ? "" : *others + "; ";
      cookies += is_cookie ? credential.name + "=" + value : value;
      request.headers.Set("Cookie", std::move(cookies));
    } else {
      request.headers.Set(credential.name, value);
    }
  }
}

Account::Account(Identity identity, const HttpOptions& options)
    : identity_(std::move(identity)), options_(options) {
  AddCommonWord(name());
  if (!logs_in()) {
    current_ = std::make_shared<const CredentialSet>(identity_.credentials, name());
    return;
  }
  const Login& login = *identity_.login;
  CheckPlacesOf(login);
  for_login_ = CredentialSet(login.credentials, name());
  AddSecretsOfLogin(login.request, name());
}

Account::Credentials Account::Get(const Credentials& refused, const SendLogin& send,
                                  std::string& why) {
  if (!logs_in()) return current_;
  const std::lock_guard lock(mutex_);
  const bool has_expired = expiry_ && std::chrono::steady_clock::now() >= *expiry_;
  if (current_ != nullptr && current_ != refused && !has_expired) return current_;
  current_ = nullptr;
  const Exchange exchange = send(*identity_.login, for_login_);
  if (const std::string problem = TakeToken(exchange); !problem.empty()) {
    why = "the login of \"" + name() + "\", " + exchange.request.method + " " +
          MaskedByNameAndValue(exchange.url()) + ", failed: " + Legible(problem);
  }
  return current_;
}

std::string Account::TakeToken(const Exchange& exchange) {
  const Response& response = exchange.response;
  if (exchange.error != NetworkError::kNone) return exchange.error_text;
  if (response.status >= 400) {
    return "it answered " + std::to_string(response.status) + " " +
           Shortened(MaskedByNameAndValue(response.body), kMostQuotedBytes);
  }
  LoginProof proof;
  try {
    proof = ProofIn(exchange, *identity_.login, options_);
    std::vector<Credential>& all = proof.credentials;
    all.insert(all.end(), identity_.credentials.begin(), identity_.credentials.end());
    current_ = std::make_shared<const CredentialSet>(std::move(all), name(), proof.commands);
  } catch (const Error& error) {
    return error.what();
  }
  AddSecretsOfLoginReply(response);
  expiry_.reset();
  if (proof.life_seconds) {
    const std::chrono::duration<double> used(kShareOfLifeUsed *
                                             std::min(*proof.life_seconds, kLongestLifeSeconds));
    expiry_ = std::chrono::steady_clock::now() +
              std::chrono::duration_cast<std::chrono::steady_clock::duration>(used);
  }
  return "";
}

}  // namespace gtest_mr::internal
