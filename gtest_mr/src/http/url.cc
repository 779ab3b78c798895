#include "gtest_mr/http/url.h"

#include <curl/curl.h>

#include <algorithm>
#include <memory>
#include <new>

#include "gtest_mr/http/request.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr std::string_view kKeptInTargets = "%/?:@!$&'()*+,;=[]|";

class CurlUrl {
 public:
  CurlUrl() {
    if (!handle_) throw std::bad_alloc();
  }

  // Relative to what was set before. Left to itself, libcurl would stop at a NUL, and refuse a
  // space or turn it into "+".
  bool Set(std::string_view text, unsigned flags) {
    const std::string escaped =
        PercentEncoded(text.substr(0, text.find('#')), std::string(kKeptInTargets) + "{}");
    return curl_url_set(handle_.get(), CURLUPART_URL, escaped.c_str(), flags) == CURLUE_OK;
  }

  std::optional<std::string> Get(CURLUPart part) const {
    char* text = nullptr;
    curl_url_get(handle_.get(), part, &text, CURLU_NO_DEFAULT_PORT);
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, &curl_free);
    return text == nullptr ? std::nullopt : std::optional<std::string>(text);
  }

 private:
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> handle_{curl_url(), &curl_url_cleanup};
};

// libcurl gives no offsets, and nothing for a template or a malformed URL, whose password must be
// hidden all the same. So this cuts the text, and checks nothing.
struct WrittenUrl {
  explicit WrittenUrl(std::string_view text) : rest(text) {
    const std::size_t slash = text.find_first_of("/?#");
    if (slash == std::string_view::npos || !text.substr(slash).starts_with("//")) return;
    if (slash > 0 && text[slash - 1] != ':') return;
    const auto take = [&](std::size_t length) {
      const std::string_view taken = rest.substr(0, length);
      rest.remove_prefix(taken.size());
      return taken;
    };
    scheme = take(slash + 2);
    user = take(rest.substr(0, rest.find_first_of("/?#")).rfind('@') + 1);
    host = take(rest.find_first_of("/?#"));
  }

  std::string WithoutUser() const { return std::string(scheme).append(host).append(rest); }

  std::string_view scheme;  // "https://"
  std::string_view user;    // "me:password@"
  std::string_view host;    // "example.org:8443"
  std::string_view rest;
};

// What else passes for a host depends on the version of libcurl.
bool IsPlainHost(std::string_view host) {
  return host.starts_with('[') ||
         host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") == std::string::npos;
}

}  // namespace

std::string EscapedTarget(std::string_view target) {
  return PercentEncoded(target, kKeptInTargets);
}

bool IsHttpUrl(std::string_view text) {
  const std::string start = Lowercase(text.substr(0, 8));
  return start.starts_with("http://") || start.starts_with("https://");
}

std::optional<Url> Url::Parse(std::string_view text) {
  const WrittenUrl written(text);
  CurlUrl url;
  // libcurl would take "api" for the host of "http:///api", which an unset variable leaves.
  if (!IsHttpUrl(text) || written.host.empty() ||
      !url.Set(text, CURLU_DISALLOW_USER | CURLU_PATH_AS_IS)) {
    return std::nullopt;
  }
  const std::string host = Lowercase(url.Get(CURLUPART_HOST).value_or(""));
  const std::optional<std::string> port = url.Get(CURLUPART_PORT);
  if (!IsPlainHost(host) || url.Get(CURLUPART_ZONEID) || port == "0") return std::nullopt;
  std::string target = written.rest.starts_with('/') ? url.Get(CURLUPART_PATH).value_or("/") : "";
  if (const auto query = url.Get(CURLUPART_QUERY)) target += "?" + *query;
  return Url{Lowercase(written.scheme) + host + (port ? ":" + *port : ""), EscapedTarget(target)};
}

std::optional<UrlWithUser> UrlWithUser::Parse(std::string_view text) {
  const WrittenUrl written(text);
  if (written.user.empty() || !Url::Parse(written.WithoutUser())) return std::nullopt;
  const std::string_view pair = written.user.substr(0, written.user.size() - 1);
  const std::string_view user = pair.substr(0, pair.find(':'));
  return UrlWithUser{written.WithoutUser(), std::string(user),
                     std::string(pair.substr(std::min(user.size() + 1, pair.size())))};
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
  const std::optional<std::string> uri = ResolvedUri(Text(), reference);
  return uri ? Parse(*uri) : std::nullopt;
}

std::optional<std::string> ResolvedUri(std::string_view base, std::string_view reference) {
  CurlUrl url;
  if (!url.Set(base, CURLU_NON_SUPPORT_SCHEME | CURLU_PATH_AS_IS)) return std::nullopt;
  // These name the base itself, which libcurl would cut at its last "/".
  const bool is_base = reference.empty() || reference.starts_with('#');
  if (!is_base && !url.Set(reference, CURLU_NON_SUPPORT_SCHEME)) return std::nullopt;
  return url.Get(CURLUPART_URL);
}

std::optional<std::string> ResolvedWithinOrigin(std::string_view url, std::string_view reference) {
  const WrittenUrl written(url);
  const std::optional<Url> from = Url::Parse(written.WithoutUser());
  const std::optional<Url> to = from ? from->Resolve(reference) : std::nullopt;
  if (!to || to->origin != from->origin) return std::nullopt;
  return std::string(url.substr(0, url.size() - written.rest.size())) + to->target;
}

std::optional<std::string> PathFromRoot(std::string_view reference) {
  const std::optional<std::string> uri = ResolvedUri(kNoOrigin, reference);
  if (!uri || !uri->starts_with(kNoOrigin)) return std::nullopt;
  return uri->substr(kNoOrigin.size() - 1);
}

std::string_view WrittenPathOf(std::string_view url) {
  const std::string_view rest = WrittenUrl(url).rest;
  return rest.substr(0, rest.find_first_of("?#"));
}

std::string ShownUrl(std::string_view url) {
  const std::string shown = WrittenUrl(url).WithoutUser();
  return shown.substr(0, shown.find_first_of("?#"));
}

}  // namespace gtest_mr::internal
