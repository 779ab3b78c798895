#include <memory>

#include "gtest_mr/http/client.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/openapi/url_user.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "openapi/readers.h"

namespace gtest_mr::internal {
namespace reading {
namespace {

// As the first identity, if there is one.
openapi::Fetch FetchWith(HttpOptions options) {
  options.max_reply_bytes = kMaxDocumentBytes;
  const std::string identity = options.identities.empty() ? "" : options.identities[0].name;
  const auto client = std::make_shared<HttpClient>(std::move(options));
  return [client, identity](const std::string& url) {
    Exchange exchange = client->Send(
        {.target = url, .headers = {{"Accept", "application/json, application/yaml, */*"}}},
        identity);
    const std::string failure = Legible(ShownUrl(url)) + ": cannot fetch the document: ";
    if (exchange.error != NetworkError::kNone) throw Error(failure + exchange.error_text);
    if (!exchange.response.ok()) {
      throw Error(failure + "the server answered " + std::to_string(exchange.response.status) +
                  "; check the URL, or save the document and give its path");
    }
    return std::move(exchange.response.body);
  };
}

}  // namespace

openapi::Fetch PlainFetch(const std::string& first_url) {
  const std::optional<Url> url = Url::Parse(first_url);
  // The client says what is wrong with a bad one.
  return FetchWith({.url = url ? url->origin : std::string(PathOf(first_url))});
}

}  // namespace reading

std::optional<openapi::Document> LoadAsUserOfUrl(const std::string& url,
                                                 const HttpOptions& options) {
  const std::optional<UrlWithUser> parts = UrlWithUser::Parse(url);
  if (!parts) return std::nullopt;
  const Identity user =
      Identity::Basic("url", PercentDecoded(parts->user), PercentDecoded(parts->password));
  return openapi::Load(parts->url, reading::FetchWith({.url = Url::Parse(parts->url)->origin,
                                                       .identities = {user},
                                                       .tls = options.tls,
                                                       .proxy = options.proxy}));
}

}  // namespace gtest_mr::internal
