#include "explore/protocols/rest/document.h"

#include "explore/protocols/rest/given_secrets.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/openapi/url_user.h"
#include "gtest_mr/support/error.h"
#include "service/identities.h"

namespace gtest_mr::internal::explore {
namespace {

openapi::Document ReadOrFetch(const Settings& settings) {
  if (auto document = LoadAsUserOfUrl(settings.spec, settings.http)) return *std::move(document);
  const std::optional<Url> spec = Url::Parse(settings.spec);
  const std::optional<Url> service = Url::Parse(settings.http.url);
  if (!spec || !service || spec->origin != service->origin) return openapi::Load(settings.spec);
  const HttpClient client(settings.http);
  return openapi::Load(settings.spec, [&](const std::string& url) {
    Exchange exchange = FetchDocument(client, url);
    if (exchange.error == NetworkError::kNone && exchange.response.ok())
      return std::move(exchange.response.body);
    throw Error(BriefText(url) + ": cannot fetch the document: " +
                (exchange.error_text.empty()
                     ? "the server answered " + std::to_string(exchange.response.status)
                     : exchange.error_text) +
                "; check the URL, or save the document and give its path");
  });
}

}  // namespace

openapi::Document LoadDocument(const Settings& settings) {
  AddGivenSecrets(settings);
  openapi::Document document = ReadOrFetch(settings);
  AddGivenSecrets(settings, document);
  return document;
}

}  // namespace gtest_mr::internal::explore
