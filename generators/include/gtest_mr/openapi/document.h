// Reads Swagger 2.0 and OpenAPI 3.0, 3.1 and 3.2, as JSON or YAML, into one model.
//
//   const mr::openapi::Document api = mr::openapi::Load("api.yaml");
//   const mr::openapi::Operation& create = api.At("createOrder");  // or "POST /orders"
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/openapi/operation.h"
#include "gtest_mr/openapi/schema.h"

namespace gtest_mr::openapi {

struct SecurityScheme {
  enum class Kind { kApiKey, kBasic, kBearer, kOtherHttp, kOAuth2, kOpenIdConnect, kMutualTls };
  struct Flow {
    std::string name;  // as in OpenAPI 3: "clientCredentials", "password", ...
    std::string token_url;
    std::vector<std::string> scopes;
  };

  std::string name{};
  Kind kind = Kind::kApiKey;
  std::string description{};
  // Where the credential goes.
  In in = In::kHeader;
  std::string parameter = "Authorization";
  std::vector<Flow> flows{};
};

struct Tag {
  std::string name;
  std::string description;
};

struct NamedSchema {
  std::string name;
  const Schema* schema;
};

// Copies share their schemas.
struct Document {
  std::string source;   // the path or URL that it came from
  std::string dialect;  // "2.0", "3.1.0"
  std::string title;
  std::string version;
  std::string description;
  // With variables at their defaults, and no "/" at the end. A relative one is resolved against
  // the document's URL; from a file it stays a path, such as "/api/v3".
  std::vector<std::string> servers;
  std::vector<Operation> operations;  // in the document's order; no webhooks or callbacks
  std::vector<NamedSchema> schemas;
  std::vector<SecurityScheme> security_schemes;
  std::vector<Tag> tags;
  // What was wrong but did not stop the reading, each as "api.yaml:41:9: cause".
  std::vector<std::string> warnings;
  std::shared_ptr<const void> storage;  // For gtest_mr's own use: it keeps the schemas alive.

  // By id, or as "GET /orders/{id}". Find gives null; At throws Error, and suggests a name.
  const Operation* Find(std::string_view operation) const;
  const Operation& At(std::string_view operation) const;
  const Schema* FindSchema(std::string_view name) const;

  // The path of the first server: "/api/v3", or empty.
  std::string BasePath() const;
  // `given` if it is not empty, whatever the base path. Otherwise the first server, provided that
  // the document was fetched from that very host; if not, throws an Error that asks for `flag`.
  std::string BaseUrl(std::string_view given, std::string_view flag = "--url") const;
};

// Gives the body at a URL, or throws Error. It is only asked for URLs on the document's own host.
using Fetch = std::function<std::string(const std::string& url)>;

// From a file or an http(s) URL, with the files that it refers to. Throws Error, with file, line
// and cause. By default it fetches with no credentials.
Document Load(const std::string& path_or_url, const Fetch& fetch = {});

// From text. `name` stands for its path in messages and in references to other files.
Document Parse(std::string_view text, const std::string& name = "openapi.yaml");

}  // namespace gtest_mr::openapi
