#include "gtest_mr/http/identity.h"

#include <utility>

#include "gtest_mr/http/url.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "http/header_syntax.h"

namespace gtest_mr {
namespace {

using Place = Credential::Place;

}  // namespace

Identity Identity::Bearer(std::string name, std::string token) {
  return {std::move(name), {{.prefix = "Bearer ", .secret = std::move(token)}}};
}

Identity Identity::Basic(std::string name, std::string user, std::string password) {
  return {std::move(name), {{Place::kBasic, std::move(user), "", std::move(password)}}};
}

Identity Identity::HeaderKey(std::string name, std::string header, std::string_view value) {
  // A server may echo the token without its scheme.
  const std::size_t space = value.find(' ');
  const bool has_scheme = internal::Lowercase(header).ends_with("authorization") &&
                          space != std::string::npos &&
                          internal::IsHeaderName(value.substr(0, space));
  const std::size_t start = has_scheme ? space + 1 : 0;
  return {std::move(name),
          {{Place::kHeader, std::move(header), std::string(value.substr(0, start)),
            std::string(internal::Trim(value.substr(start)))}}};
}

Identity Identity::QueryKey(std::string name, std::string parameter, std::string key) {
  return {std::move(name), {{Place::kQuery, std::move(parameter), "", std::move(key)}}};
}

Identity Identity::Cookie(std::string name, std::string cookie, std::string value) {
  return {std::move(name), {{Place::kCookie, std::move(cookie), "", std::move(value)}}};
}

Identity Identity::LoggedIn(std::string name, Login login) {
  return {std::move(name), {}, std::move(login)};
}

Identity Identity::ClientCredentials(std::string name, std::string_view token_url,
                                     std::string_view client_id, std::string_view client_secret,
                                     std::string_view scope) {
  std::vector<Header> form = {{"grant_type", "client_credentials"}};
  if (!scope.empty()) form.push_back({"scope", std::string(scope)});
  return OAuth2(std::move(name), token_url, client_id, client_secret, form);
}

Identity Identity::OAuth2(std::string name, std::string_view token_url, std::string_view client_id,
                          std::string_view client_secret, const std::vector<Header>& form) {
  Login login{.request = {.method = "POST",
                          .target = std::string(token_url),
                          .headers = {{"Content-Type", "application/x-www-form-urlencoded"}}},
              .token_at = "/access_token"};
  std::string& body = login.request.body;
  const auto add = [&](std::string_view field, std::string_view value) {
    body += (body.empty() ? "" : "&") + PercentEncoded(field) + "=" + PercentEncoded(value);
  };
  for (const auto& [field, value] : form) add(field, value);
  if (const auto url = internal::Url::Parse(token_url)) login.issuer = url->origin;
  // A client that logs in as itself always authenticates, even if its id is all that it has.
  if (!client_secret.empty() || body.find("grant_type=client_credentials") != std::string::npos) {
    // RFC 6749 has both escaped before they are joined.
    login.credentials = {
        {Place::kBasic, PercentEncoded(client_id), "", PercentEncoded(client_secret)}};
  } else if (!client_id.empty()) {
    add("client_id", client_id);
  }
  return LoggedIn(std::move(name), std::move(login));
}

Identity Identity::Parse(std::string_view text) {
  using internal::Trim;
  const std::size_t equals = text.find('=');
  const std::string name(Trim(text.substr(0, equals)));
  const std::string_view rest = equals == std::string::npos ? "" : Trim(text.substr(equals + 1));
  const bool in_query = rest.starts_with('?');
  const std::size_t split = rest.find(in_query ? '=' : ':');
  const std::string field(Trim(rest.substr(0, split).substr(in_query ? 1 : 0)));
  if (name.empty() || name.find(':') != std::string::npos || split == std::string::npos ||
      !internal::IsHeaderName(field)) {
    throw Error(
        "an identity is not of the form NAME=Header: value; write it like "
        "'alice=Authorization: Bearer TOKEN', or 'alice=?api_key=KEY' for a key in the query");
  }
  const std::string_view value = Trim(rest.substr(split + 1));
  const std::string lower = internal::Lowercase(value);
  if (value.empty() || lower == "bearer" || lower == "basic" || lower == "token") {
    throw Error("the identity \"" + internal::Legible(name) + "\" has no secret in " + field +
                "; is the variable that should give it empty?");
  }
  return in_query ? QueryKey(name, field, std::string(value)) : HeaderKey(name, field, value);
}

}  // namespace gtest_mr
