#include "rest/service_settings.h"

#include <utility>

#include "gtest_mr/http/url.h"
#include "gtest_mr/settings/settings.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

// An error names the setting.
template <typename Apply>
void ForEachLine(std::string_view lines, std::string_view setting, const Apply& apply) {
  try {
    for (const std::string_view line : SplitAtEach(lines, '\n')) apply(line);
  } catch (const Error& error) {
    throw Error(SettingInWords(setting) + ": " + error.what());
  }
}

}  // namespace

std::string SettingInWords(std::string_view name) {
  if (!CurrentSettings().has_runner) return VariableFor(name);
  return "--mr_" + std::string(name) + " (or " + VariableFor(name) + ")";
}

void ApplyServiceSettings(std::string& spec, HttpOptions& options) {
  const ServiceSettings& given = CurrentSettings().service;
  if (!given.url.empty()) options.url = Url::ParseBase(given.url, SettingInWords("url")).Text();
  if (!given.spec.empty()) spec = given.spec;
  if (!given.ca.empty()) options.tls.ca = given.ca;
  if (!given.certificate.empty()) options.tls.certificate = given.certificate;
  if (!given.key.empty()) options.tls.key = given.key;
  if (given.requests_per_second) options.requests_per_second = *given.requests_per_second;
  if (given.request_seconds)
    options.timeout = std::chrono::duration<double>(*given.request_seconds);
  std::vector<Identity> identities;
  ForEachLine(given.identities, "identity", [&](std::string_view line) {
    if (!Trim(line).empty()) AddCredential(identities, line, SameName::kStays);
  });
  for (Identity& identity : identities) PutIdentity(options.identities, std::move(identity));
  ForEachLine(given.headers, "header",
              [&](std::string_view line) { PutHeader(options.headers, line); });
}

}  // namespace gtest_mr::internal
