#include "service/identities.h"

#include <algorithm>
#include <map>
#include <utility>

#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace gtest_mr::internal {
namespace {

constexpr std::string_view kTokenStem = "MR_TOKEN_";

bool IsApiKey(const openapi::SecurityScheme& scheme) {
  return scheme.kind == openapi::SecurityScheme::Kind::kApiKey &&
         !EqualsIgnoringCase(scheme.parameter, "Authorization");
}

bool TakesBearer(const openapi::SecurityScheme& scheme) {
  using Kind = openapi::SecurityScheme::Kind;
  return scheme.kind != Kind::kBasic && scheme.kind != Kind::kMutualTls && !IsApiKey(scheme);
}

Credential UseOf(const openapi::SecurityScheme& key) {
  using Place = Credential::Place;
  return {key.in == openapi::In::kQuery    ? Place::kQuery
          : key.in == openapi::In::kCookie ? Place::kCookie
                                           : Place::kHeader,
          key.parameter};
}

Credential TokenUse(const openapi::Document* document) {
  if (document != nullptr && std::ranges::none_of(document->security_schemes, TakesBearer)) {
    const auto key = std::ranges::find_if(document->security_schemes, IsApiKey);
    if (key != document->security_schemes.end()) return UseOf(*key);
  }
  return {.prefix = "Bearer "};
}

bool GoesWithAnother(const openapi::Document& document, const std::string& scheme) {
  return std::ranges::any_of(document.operations, [&](const openapi::Operation& operation) {
    return std::ranges::any_of(operation.security, [&](const openapi::SecurityRequirement& all) {
      return all.size() > 1 && std::ranges::count(all, scheme, &openapi::SecurityUse::scheme) > 0;
    });
  });
}

// In the order in which they would take the token.
std::vector<LoginValue> ValuesAskedFor(const openapi::Document& document) {
  const bool has_bearer = std::ranges::any_of(document.security_schemes, TakesBearer);
  std::vector<LoginValue> values;
  for (const openapi::SecurityScheme& scheme : document.security_schemes) {
    // A key that can stand in for a bearer token is another way in, which a login does not need.
    const bool is_needed = !has_bearer || scheme.in == openapi::In::kCookie ||
                           IsCsrfName(scheme.parameter) || GoesWithAnother(document, scheme.name);
    if (IsApiKey(scheme) && is_needed)
      values.push_back({UseOf(scheme), "", scheme.description, /*takes_token=*/!has_bearer});
  }
  for (const openapi::Operation& operation : document.operations) {
    for (const openapi::Parameter& header : operation.parameters) {
      const auto is_it = [&](const LoginValue& value) { return value.use.name == header.name; };
      if (header.in == openapi::In::kHeader && IsCsrfName(header.name) &&
          std::ranges::none_of(values, is_it))
        values.push_back({{.name = header.name}, "", header.description});
    }
  }
  std::ranges::stable_sort(values, {}, [](const LoginValue& value) {
    return std::pair(IsCsrfName(value.use.name), !IsSecretName(value.use.name));
  });
  return values;
}

// Also MR_TOKEN_ALICE_2, which curl lines have for a second secret.
bool StandsFor(const std::string& variable, const Identity& identity) {
  const std::string own = SecretVariable(kTokenStem, identity.name);
  return variable == own ||
         (variable.starts_with(own + "_") &&
          variable.find_first_not_of("0123456789", own.size() + 1) == std::string::npos &&
          (identity.login || identity.credentials.size() > 1));
}

}  // namespace

void PutIdentity(std::vector<Identity>& identities, Identity identity) {
  const auto earlier = std::ranges::find(identities, identity.name, &Identity::name);
  (earlier == identities.end() ? identities.emplace_back() : *earlier) = std::move(identity);
}

void AddCredential(std::vector<Identity>& identities, std::string_view text, SameName same_name) {
  Identity identity = Identity::Parse(text);
  const auto earlier = std::ranges::find(identities, identity.name, &Identity::name);
  if (earlier != identities.end()) {
    std::vector<Credential>& kept = earlier->credentials;
    std::erase_if(kept, [&](const Credential& credential) {
      return same_name == SameName::kGoes &&
             EqualsIgnoringCase(credential.name, identity.credentials[0].name);
    });
    identity.credentials.insert(identity.credentials.begin(), kept.begin(), kept.end());
  }
  PutIdentity(identities, std::move(identity));
}

void PutHeader(Headers& headers, std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) throw Error("the colon is missing; write 'Header: value'");
  headers.Set(std::string(Trim(text.substr(0, colon))), std::string(Trim(text.substr(colon + 1))));
}

void AddTokenVariables(const openapi::Document* document, HttpOptions& options) {
  std::map<std::string, std::string> tokens;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (!text.starts_with(kTokenStem) || equals == kTokenStem.size()) continue;
    tokens.emplace(text.substr(0, equals), Trim(text.substr(equals + 1)));
  }
  for (const auto& [name, token] : tokens) {
    const std::string& variable = name;
    const auto stands_for = [&](const Identity& identity) { return StandsFor(variable, identity); };
    if (std::ranges::any_of(options.identities, stands_for)) continue;
    // Were it left out, another identity would silently become the first.
    if (token.empty()) throw Error(variable + " is empty; give it a token, or unset it");
    Credential credential = TokenUse(document);
    credential.secret = token;
    options.identities.push_back({Lowercase(variable.substr(kTokenStem.size())), {credential}});
  }
}

void FitLoginsTo(const openapi::Document& document, HttpOptions& options) {
  const std::vector<LoginValue> asked = ValuesAskedFor(document);
  for (Identity& identity : options.identities) {
    if (!identity.login) continue;
    Login& login = *identity.login;
    for (LoginValue value : asked) {
      const auto is_it = [&](const Credential& use) {
        return EqualsIgnoringCase(use.name, value.use.name);
      };
      if (options.headers.Find(value.use.name) != nullptr ||
          std::ranges::any_of(identity.credentials, is_it) ||
          std::ranges::any_of(login.also, is_it, &LoginValue::use))
        continue;
      // The user may have said where the token goes.
      value.takes_token = value.takes_token && login.use.name == Credential().name;
      login.also.push_back(std::move(value));
    }
  }
}

void AddSecretsOfOptions(HttpOptions options) {
  // Making a client adds its secrets. This one sends nothing, so any URL will do.
  if (options.url.empty()) options.url = "http://127.0.0.1";
  const HttpClient unused(std::move(options));
}

Exchange FetchDocument(const HttpClient& client, const std::string& url) {
  const std::vector<Identity>& identities = client.options().identities;
  Exchange exchange = client.Send({.target = url});
  if (!exchange.response.refused() || identities.empty()) return exchange;
  return client.Send({.target = url}, identities.front().name);
}

}  // namespace gtest_mr::internal
