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

Credential TokenUse(const openapi::Document* document) {
  using Kind = openapi::SecurityScheme::Kind;
  using Place = Credential::Place;
  std::optional<Credential> key;
  if (document == nullptr) return {.prefix = "Bearer "};
  for (const openapi::SecurityScheme& scheme : document->security_schemes) {
    if (scheme.kind == Kind::kBasic || scheme.kind == Kind::kMutualTls) continue;
    if (scheme.kind != Kind::kApiKey || EqualsIgnoringCase(scheme.parameter, "Authorization")) {
      return {.prefix = "Bearer "};
    }
    if (key) continue;
    key = {Place::kHeader, scheme.parameter};
    if (scheme.in == openapi::In::kQuery) key->place = Place::kQuery;
    if (scheme.in == openapi::In::kCookie) key->place = Place::kCookie;
  }
  return key.value_or(Credential{.prefix = "Bearer "});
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
