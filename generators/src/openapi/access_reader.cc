// Where an API is, and how it lets callers in.
#include <algorithm>

#include "gtest_mr/http/url.h"
#include "gtest_mr/support/text.h"
#include "openapi/readers.h"

namespace gtest_mr::internal::reading {
namespace {

using openapi::SecurityScheme;
using Kind = SecurityScheme::Kind;

std::string WithDefaults(Sources& sources, const Json& server) {
  const std::string written = sources.Text(server, "url");
  const Json* variables = server.Find("variables");
  std::string url;
  std::string_view rest = written;
  while (variables != nullptr) {
    const std::size_t open = rest.find('{');
    const std::size_t close = rest.find('}', open);
    if (close == std::string_view::npos) break;
    const Json* variable = variables->Find(rest.substr(open + 1, close - open - 1));
    url += rest.substr(0, variable != nullptr ? open : close + 1);
    if (variable != nullptr) url += sources.Text(*variable, "default");
    rest.remove_prefix(close + 1);
  }
  return url += rest;
}

std::vector<std::string> SwaggerServers(Sources& sources) {
  const std::string host = sources.Text(sources.root(), "host");
  std::string path = sources.Text(sources.root(), "basePath");
  if (!path.starts_with('/')) path.insert(0, "/");
  if (host.empty()) return {path};
  const std::string place = "//" + host + path;
  std::vector<std::string> servers;
  for (const std::string& scheme : sources.Texts(sources.root(), "schemes")) {
    sources.Spend(sources.root(), place.size());
    if (scheme == "http" || scheme == "https") servers.push_back(scheme + ":" += place);
  }
  if (servers.empty()) servers.push_back(IsHttpUrl(sources.address()) ? place : "https:" + place);
  return servers;
}

SecurityScheme::Flow ReadFlow(Sources& sources, std::string name, const Json& node) {
  if (name == "application") name = "clientCredentials";
  if (name == "accessCode") name = "authorizationCode";
  SecurityScheme::Flow flow{std::move(name), sources.Text(node, "tokenUrl"), {}};
  for (const auto& scope : sources.MembersOf(node, "scopes")) {
    sources.Spend(scope.value, scope.key.size());
    flow.scopes.push_back(scope.key);
  }
  return flow;
}

std::optional<Kind> KindOf(Sources& sources, const Json& node) {
  std::string type = Lowercase(sources.Text(node, "type"));
  const bool is_http = type == "http";
  if (is_http) type = Lowercase(sources.Text(node, "scheme"));
  if (type == "basic") return Kind::kBasic;
  if (type == "bearer") return Kind::kBearer;
  if (is_http) return Kind::kOtherHttp;
  if (type == "apikey") return Kind::kApiKey;
  if (type == "oauth2") return Kind::kOAuth2;
  if (type == "openidconnect") return Kind::kOpenIdConnect;
  if (type == "mutualtls") return Kind::kMutualTls;
  return std::nullopt;
}

}  // namespace

std::vector<std::string> ReadServers(Sources& sources, bool is_swagger) {
  std::vector<std::string> servers;
  if (is_swagger) servers = SwaggerServers(sources);
  for (const Json& server : sources.ItemsOf(sources.root(), "servers")) {
    servers.push_back(WithDefaults(sources, server));
  }
  if (servers.empty()) servers.emplace_back("/");
  for (std::string& server : servers) {
    if (IsHttpUrl(sources.address())) {
      server =
          ResolvedUri(ShownUrl(sources.address()), server.empty() ? "/" : server).value_or(server);
    } else if (!server.starts_with('{')) {
      server = PathFromRoot(server).value_or(server);
    }
    server.erase(server.find_last_not_of('/') + 1);
  }
  return servers;
}

std::vector<SecurityScheme> ReadSecuritySchemes(Sources& sources) {
  std::vector<SecurityScheme> schemes;
  for (const auto& [name, written] :
       Components(sources, "securitySchemes", "securityDefinitions")) {
    const Json* node = sources.Resolve(written);
    if (node == nullptr) continue;
    const std::optional<Kind> kind = KindOf(sources, *node);
    if (!kind) {
      sources.Warn(*node, "the security scheme " + Quoted(name) + " has no known type");
      continue;
    }
    SecurityScheme& scheme =
        schemes.emplace_back(SecurityScheme{name, *kind, sources.Text(*node, "description")});
    if (kind == Kind::kApiKey) {
      scheme.in = InNamed(PlaceOf(sources, *node)).value_or(openapi::In::kHeader);
      scheme.parameter = sources.Text(*node, "name");
    }
    if (node->Has("flow"))
      scheme.flows.push_back(ReadFlow(sources, sources.Text(*node, "flow"), *node));
    for (const auto& [flow_name, flow] : sources.MembersOf(*node, "flows")) {
      sources.Spend(flow, sizeof(SecurityScheme::Flow) + flow_name.size());
      if (!flow_name.starts_with("x-")) scheme.flows.push_back(ReadFlow(sources, flow_name, flow));
    }
  }
  return schemes;
}

std::vector<openapi::SecurityRequirement> ReadSecurity(Sources& sources, const Json& holder) {
  std::vector<openapi::SecurityRequirement> requirements;
  for (const Json& written : sources.ItemsOf(holder, "security")) {
    if (!written.IsObject()) continue;
    openapi::SecurityRequirement& requirement = requirements.emplace_back();
    for (const auto& use : written.Members()) {
      sources.Spend(written, sizeof(openapi::SecurityUse) + use.key.size());
      requirement.push_back({use.key, sources.Texts(written, use.key)});
    }
  }
  return requirements;
}

}  // namespace gtest_mr::internal::reading
