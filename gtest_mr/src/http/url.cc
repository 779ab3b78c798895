#include "gtest_mr/http/url.h"

#include <algorithm>
#include <cstdint>

#include "gtest_mr/http/request.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/number_from.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

bool IsHost(std::string_view host) {
  if (host.size() > 2 && host.front() == '[' && host.back() == ']') {
    return host.find_first_not_of("0123456789abcdef:.", 1) == host.size() - 1;
  }
  return !host.empty() &&
         host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") == std::string::npos;
}

std::optional<std::string> OriginOf(const std::string& scheme, const std::string& authority) {
  const std::size_t colon = authority.ends_with(']') ? std::string::npos : authority.rfind(':');
  const std::string host = authority.substr(0, colon);
  if ((scheme != "http" && scheme != "https") || !IsHost(host)) return std::nullopt;
  const std::string origin = scheme + "://" + host;
  if (colon == std::string::npos) return origin;
  const int port = NumberFrom<std::uint16_t>(authority.substr(colon + 1)).value_or(0);
  if (port == 0) return std::nullopt;
  return port == (scheme == "http" ? 80 : 443) ? origin : origin + ":" + std::to_string(port);
}

std::string WithoutDotSegments(std::string_view target) {
  std::string_view rest = PathOf(target);
  const std::string_view query = target.substr(rest.size());
  std::string path;
  while (!rest.empty()) {
    const std::string_view segment = rest.substr(0, rest.find('/', 1));
    rest.remove_prefix(segment.size());
    if (segment != "/." && segment != "/..") {
      path += segment;
      continue;
    }
    if (segment == "/.." && !path.empty()) path.erase(path.rfind('/'));
    if (rest.empty()) path += '/';
  }
  return path + std::string(query);
}

}  // namespace

std::string EscapedTarget(std::string_view target) {
  return PercentEncoded(target, "%/?:@!$&'()*+,;=[]|");
}

std::optional<Url> Url::Parse(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  if (scheme_end == std::string::npos) return std::nullopt;
  const std::string_view rest = text.substr(0, text.find('#', scheme_end)).substr(scheme_end + 3);
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?"));
  const auto origin = OriginOf(Lowercase(text.substr(0, scheme_end)), Lowercase(authority));
  if (!origin) return std::nullopt;
  return Url{*origin, EscapedTarget(rest.substr(authority.size()))};
}

std::optional<UrlWithUser> UrlWithUser::Parse(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  if (scheme_end == std::string::npos) return std::nullopt;
  const std::string_view rest = text.substr(scheme_end + 3);
  const std::size_t at = rest.substr(0, rest.find_first_of("/?#")).rfind('@');
  if (at == std::string::npos) return std::nullopt;
  const std::size_t colon = std::min(rest.find(':'), at);
  UrlWithUser parts{std::string(text.substr(0, scheme_end + 3)).append(rest.substr(at + 1)),
                    std::string(rest.substr(0, colon)),
                    std::string(rest.substr(0, at).substr(std::min(colon + 1, at)))};
  if (!Url::Parse(parts.url)) return std::nullopt;
  return parts;
}

Url Url::ParseBase(std::string_view text, std::string_view what) {
  const std::string place = std::string(what) + ": ";
  std::optional<Url> url = Parse(Trim(text));
  // These two messages do not quote the text, which may hold a secret.
  if (!url && text.find('@') != std::string::npos) {
    throw Error(place + "a user name or password in the URL is not taken; give it as an identity");
  }
  if (text.find_first_of("?#") != std::string::npos) {
    throw Error(place + "a base URL has no \"?\" or \"#\"; give a key in the query as an identity");
  }
  if (!url) {
    throw Error(place + "\"" + Legible(Shortened(text, 200)) +
                "\" is not an http or https URL; write it like http://127.0.0.1:8080/api");
  }
  url->target.erase(url->target.find_last_not_of('/') + 1);
  return *url;
}

std::optional<Url> Url::Resolve(std::string_view reference) const {
  reference = reference.substr(0, reference.find('#'));
  if (reference.empty()) return *this;
  if (reference.starts_with("//")) {
    return Parse(origin.substr(0, origin.find('/')) + std::string(reference));
  }
  if (reference.find(':') < reference.find_first_of("/?")) return Parse(reference);
  std::string_view stem = target.starts_with('/') ? PathOf(target) : "/";
  if (reference.starts_with('/')) {
    stem = {};
  } else if (!reference.starts_with('?')) {
    stem = stem.substr(0, stem.rfind('/') + 1);
  }
  return Url{origin, WithoutDotSegments(std::string(stem) + EscapedTarget(reference))};
}

}  // namespace gtest_mr::internal
