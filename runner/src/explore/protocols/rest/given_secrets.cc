#include "explore/protocols/rest/given_secrets.h"

#include "gtest_mr/http/secret_origins.h"
#include "gtest_mr/openapi/secret_fields.h"
#include "service/identities.h"

namespace gtest_mr::internal::explore {
namespace {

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
