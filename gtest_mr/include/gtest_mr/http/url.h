// URLs, as libcurl parses and resolves them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gtest_mr::internal {

// An http or https URL.
struct Url {
  std::string origin;  // in lower case, without a default port: "https://example.org:8443"
  std::string target;  // the path and the query; it may be empty

  // Nothing for another scheme, a bad host or port, or a URL with a user name.
  static std::optional<Url> Parse(std::string_view text);

  // Without a last "/". Throws Error, which calls the text `what`, unless it can be a base URL.
  static Url ParseBase(std::string_view text, std::string_view what);

  // Where a Location or Link header of this URL's reply points.
  std::optional<Url> Resolve(std::string_view reference) const;

  std::string Text() const { return origin + target; }
};

// An http or https URL with "user:password@" or "key@" before its host.
struct UrlWithUser {
  std::string url;  // without that
  // As they are written there.
  std::string user;
  std::string password;

  static std::optional<UrlWithUser> Parse(std::string_view text);
};

// With a user or without.
inline bool IsUrl(std::string_view text) { return Url::Parse(text) || UrlWithUser::Parse(text); }

// Whether it is meant as one, and not as a file's path. It may still be malformed.
bool IsHttpUrl(std::string_view text);

// For any scheme that has hosts or paths. Drops the fragment, and keeps the braces of a template's
// path. Nothing if `base` or the result is no such URI.
std::optional<std::string> ResolvedUri(std::string_view base, std::string_view reference);

// A base for references that have none. No host has this name.
inline constexpr std::string_view kNoOrigin = "http://no-origin.invalid/";

// Nothing if the reference leaves the origin of `url`, or names a user. The result starts as `url`
// does, up to its path.
std::optional<std::string> ResolvedWithinOrigin(std::string_view url, std::string_view reference);

// "/b" for "a/../b". Nothing if the reference has a scheme or a host.
std::optional<std::string> PathFromRoot(std::string_view reference);

// These two also take what is no URL, such as the template "https://{host}/api".
std::string_view WrittenPathOf(std::string_view url);
std::string ShownUrl(
    std::string_view url);  // without user, password and query, which may be secret

// Escapes what no request line may hold: spaces, controls, "#" and bytes beyond ASCII.
std::string EscapedTarget(std::string_view target);

inline std::string_view PathOf(std::string_view target) {
  return target.substr(0, target.find('?'));
}

}  // namespace gtest_mr::internal
