#include "explore/protocols/rest/document.h"

#include "gtest_mr/http/secret_origins.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/openapi/secret_fields.h"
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

void AddSecretsOfValue(const std::string& name, const Json& value, const SecretFields& fields) {
  if (value.IsObject()) {
    // A key may be "POST /orders name".
    for (const auto& [key, member] : value.Members())
      AddSecretsOfValue(key.substr(key.rfind(' ') + 1), member, fields);
  } else if (value.IsArray()) {
    for (const Json& item : value) AddSecretsOfValue(name, item, fields);
  } else if (fields.Names(name) && (value.IsString() || value.IsNumber())) {
    AddCredentialOfHeader({name, value.Text()});
  }
}

}  // namespace

openapi::Document LoadDocument(const Settings& settings) {
  AddGivenSecrets(settings);
  openapi::Document document = ReadOrFetch(settings);
  AddGivenSecrets(settings, document);
  return document;
}

void AddGivenSecrets(const Settings& settings) {
  AddSecretsOfOptions(settings.http);
  AddSecretsOfUrl(settings.spec);
}

void AddGivenSecrets(const Settings& settings, const openapi::Document& document) {
  const SecretFields fields(document);
  fields.AddSecretsOf(settings.http.headers);
  AddSecretsOfValue("", settings.values, fields);
  for (const Script& script : settings.relations) {
    const Json steps = ValueOf(script.steps, "steps");
    for (const Json& step : steps.IsArray() ? steps : Json::Array())
      AddSecretsOfValue("", ValueOf(step, "parameters"), fields);
  }
}

}  // namespace gtest_mr::internal::explore
