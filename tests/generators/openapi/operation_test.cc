#include <gmock/gmock.h>

#include "error_of.h"
#include "gtest_mr/openapi/document.h"
#include "gtest_mr/openapi/serialize.h"

namespace gtest_mr::openapi {
namespace {

using testing::HasSubstr;

constexpr const char* kSwagger = "swagger: 2.0";

Document With(const std::string& operation, const std::string& path = "/x",
              const std::string& dialect = "openapi: 3.2.0") {
  return Parse(dialect + "\npaths: {'" + path + "': {post: {" + operation + "}}}");
}

Request Send(const Document& document, const Arguments& arguments) {
  return Serialize(document.operations.at(0), arguments);
}

std::string HeaderOf(const Request& request, std::string_view name) {
  const std::string* value = request.headers.Find(name);
  return value == nullptr ? "" : *value;
}

// What a string, an array and an object become, with spaces between.
std::string Written(const std::string& in, const std::string& rest,
                    const std::string& dialect = "openapi: 3.2.0") {
  const Document document = With("parameters: [{name: c, in: " + in + ", " + rest + "}]",
                                 in == "path" ? "/{c}" : "/", dialect);
  std::string all;
  for (const Json& value : {Json("a/é"), Json({"x", "y,"}), Json({{"R", 1}, {"G", true}})}) {
    const Request request = Send(document, {.parameters = {{"c", value}}});
    all += " " + request.target.substr(1) + HeaderOf(request, "c") + HeaderOf(request, "Cookie");
  }
  return all.substr(1);
}

TEST(Serialize, WritesEveryStyle) {
  const char* const rows[][3] = {
      {"path", "", "a%2F%C3%A9 x,y%2C R,1,G,true"},
      {"path", "explode: true", "a%2F%C3%A9 x,y%2C R=1,G=true"},
      {"path", "style: label", ".a%2F%C3%A9 .x,y%2C .R,1,G,true"},
      {"path", "style: label, explode: true", ".a%2F%C3%A9 .x.y%2C .R=1.G=true"},
      {"path", "style: matrix", ";c=a%2F%C3%A9 ;c=x,y%2C ;c=R,1,G,true"},
      {"path", "style: matrix, explode: true", ";c=a%2F%C3%A9 ;c=x;c=y%2C ;R=1;G=true"},
      {"query", "", "?c=a%2F%C3%A9 ?c=x&c=y%2C ?R=1&G=true"},
      {"query", "explode: false", "?c=a%2F%C3%A9 ?c=x,y%2C ?c=R,1,G,true"},
      {"query", "allowReserved: true", "?c=a/%C3%A9 ?c=x&c=y, ?R=1&G=true"},
      {"query", "style: spaceDelimited", "?c=a%2F%C3%A9 ?c=x%20y%2C ?c=R%201%20G%20true"},
      {"query", "style: pipeDelimited", "?c=a%2F%C3%A9 ?c=x%7Cy%2C ?c=R%7C1%7CG%7Ctrue"},
      {"header", "", "a/é x,y, R,1,G,true"},
      {"header", "content: {application/json: {}}", R"("a/é" ["x","y,"] {"R":1,"G":true})"},
      {"cookie", "", "c=a%2F%C3%A9 c=x; c=y%2C R=1; G=true"},
      {"cookie", "style: cookie", "c=a/é c=x; c=y, R=1; G=true"}};
  for (const auto& row : rows) EXPECT_EQ(Written(row[0], row[1]), row[2]) << row[0] << row[1];
  EXPECT_EQ(PercentDecoded(Written("query", "style: deepObject")),
            "?c=a/é ?c[]=x&c[]=y, ?c[R]=1&c[G]=true");
  EXPECT_THAT(Written("querystring", "content: {application/x-www-form-urlencoded: {}}"),
              testing::EndsWith(" ?R=1&G=true"));
  EXPECT_THAT(Written("query", "type: array", kSwagger), HasSubstr(" ?c=x,y%2C "));
  EXPECT_THAT(Written("query", "collectionFormat: multi", kSwagger), HasSubstr(" ?c=x&c=y%2C "));
  EXPECT_THAT(Written("query", "collectionFormat: tsv", kSwagger), HasSubstr(" ?c=x%09y%2C "));
}

TEST(Serialize, KeepsARequestOnItsOwnPath) {
  const Document document =
      With("parameters: [{name: id, in: query}, {name: H, in: Header}]", "/x/{id}?a=1#b");
  EXPECT_EQ(Send(document, {{{"id", 9007199254740993}, {"query:id", ""}, {"h", nullptr}}}).target,
            "/x/9007199254740993?a=1&id=");
  for (const char* id : {"", ".", ".."}) {
    EXPECT_THAT(ErrorOf([&] { Send(document, {{{"id", id}}}); }), HasSubstr("another path"));
  }
  EXPECT_THAT(ErrorOf([&] { Send(document, {}); }), HasSubstr("\"id\" needs a value"));
  EXPECT_THAT(ErrorOf([&] { Send(document, {{{"ids", 1}}}); }), HasSubstr("did you mean \"id\"?"));
  EXPECT_THAT(ErrorOf([&] {
                Send(document, {{{"id", 1}, {"H", "a\r\nB: c"}}});
              }),
              HasSubstr("HTTP does not allow"));
}

TEST(Serialize, RefusesAContainerForAScalarInThePath) {
  const Document document =
      With("parameters: [{name: id, in: path, schema: {type: integer}}]", "/x/{id}");
  for (const Json& id : {Json({{"a", 1}}), Json({1, 2})}) {
    EXPECT_THAT(ErrorOf([&] { Send(document, {{{"id", id}}}); }), HasSubstr("\"id\" cannot be an"));
  }
  EXPECT_EQ(Send(document, {{{"id", "a"}}}).target, "/x/a");
}

TEST(Operation, AnUnquotedReferenceToABodyGetsAWarning) {
  const Document document = Parse(R"(
openapi: 3.0.0
paths:
  /x:
    post:
      requestBody:
        $ref: #/components/requestBodies/A
)");
  EXPECT_THAT(document.warnings, testing::Contains(HasSubstr("this $ref is empty")));
}

TEST(Operations, TakeTheirOwnPartOfADescriptionForSeveralMethods) {
  const auto described = [](const std::string& text) {
    return With("description: \"" + text + "\"").operations.at(0).description;
  };
  EXPECT_EQ(described(R"(Notes.\nget: List them.\npost: Add one,\nat the end.\nput: Replace.)"),
            "Notes.\n Add one,\nat the end.");
  EXPECT_EQ(described(R"(Adds one.\nget: its URL)"), "Adds one.\nget: its URL");
}

TEST(Operations, ThatRepeatIdsGetOneWarning) {
  const Document document = Parse(R"(
openapi: 3.0.0
paths:
  /x: {get: {operationId: a}, put: {operationId: a}, post: {operationId: a}}
)");
  EXPECT_THAT(document.warnings,
              testing::ElementsAre(HasSubstr("\"a\" is not unique, like 1 more; call them")));
}

TEST(Serialize, PrefersPlainJson) {
  const Document document = With(
      "requestBody: {content: {application/xml: {}, application/json-patch+json: {}, "
      "application/json: {}}}, responses: {200: {content: {text/xml: {}, application/json: {}}}}");
  const Request request = Send(document, {.body = Json({{"a", nullptr}})});
  EXPECT_EQ(HeaderOf(request, "Content-Type") + request.body, R"(application/json{"a":null})");
  EXPECT_THAT(HeaderOf(request, "Accept"), testing::StartsWith("application/json,"));
  EXPECT_EQ(document.operations[0].body->content[0].schema->types, Schema::kAnyType);
}

TEST(Serialize, SwaggerFormDataIsAForm) {
  const Document document = With(
      "parameters: [{in: formData, name: a, type: string, required: true},"
      " {in: formData, name: b, type: array}]",
      "/x", kSwagger);
  const Request request = Send(document, {.body = Json({{"a", "1 &"}, {"b", {1, 2}}})});
  EXPECT_EQ(HeaderOf(request, "Content-Type"), "application/x-www-form-urlencoded");
  EXPECT_EQ(request.body, "a=1%20%26&b=1,2");
  EXPECT_TRUE(document.operations[0].body->required);
}

TEST(Serialize, WritesMultipart) {
  const Document document = With(
      "requestBody: {content: {multipart/form-data: {encoding: {f: {contentType: 'image/*'}},"
      " schema: {properties: {f: {format: binary}}}}}}");
  const Request request =
      Send(document, {.body = Json({{"f", "\xFF--gtest-mr-boundary"}, {"a\"", {1, {{"k", 2}}}}})});
  const std::string type = HeaderOf(request, "Content-Type");
  const std::string mark = "--" + type.substr(type.find("boundary=") + 9);
  const std::string part = mark + "\r\nContent-Disposition: form-data; name=";
  EXPECT_NE(mark, "--gtest-mr-boundary");
  EXPECT_EQ(
      request.body,
      part + "\"f\"; filename=\"f\"\r\nContent-Type: image/png\r\n\r\n\xFF--gtest-mr-boundary\r\n" +
          part + "\"a%22\"\r\n\r\n1\r\n" + part +
          "\"a%22\"\r\nContent-Type: application/json\r\n\r\n{\"k\":2}\r\n" + mark + "--\r\n");
}

TEST(Serialize, AnUnsupportedBodyHasAReason) {
  const Document document =
      With("requestBody: {content: {application/xml: {schema: {type: object}}}}");
  EXPECT_THAT(document.operations[0].unsupported, HasSubstr("application/xml"));
  EXPECT_THAT(ErrorOf([&] { Send(document, {.body = Json::Object()}); }), HasSubstr("as a string"));
  EXPECT_EQ(Send(document, {.body = "<a/>"}).body, "<a/>");
}

TEST(Operations, FollowReferencesOfEveryKind) {
  const Document document = Parse(R"(
openapi: 3.2.0
security: [{key: [read]}]
paths: {"/a/{id}": {$ref: "#/components/pathItems/A"}, x-note: 1}
components:
  securitySchemes: {key: {type: apiKey, in: query, name: k}}
  pathItems:
    A:
      parameters: [{$ref: "#/components/parameters/P"}, {name: q, in: query}]
      query: {security: []}
      additionalOperations: {COPY: {}}
      put:
        operationId: putA
        parameters: [{name: q, in: query, required: true}, {name: Authorization, in: header}]
        requestBody: {$ref: "#/components/requestBodies/B"}
        responses: {default: {}, 2xx: {}, 201: {$ref: "#/components/responses/R"}}
  parameters: {P: {name: id, in: path, examples: {e: {$ref: "#/components/examples/E"}}}}
  examples: {E: {value: 7}}
  requestBodies: {B: {required: true, content: {"*/*": {schema: {type: array}}}}}
  responses:
    R:
      headers: {ETag: {$ref: "#/components/headers/H"}}
      links: {again: {operationRef: "#/paths/~1a~1%7Bid%7D/put", parameters: {id: $response.body#/id}}}
  headers: {H: {schema: {type: string}}}
)");
  EXPECT_TRUE(document.warnings.empty()) << document.warnings[0];
  EXPECT_TRUE(document.At("QUERY /a/{id}").security.empty());
  EXPECT_EQ(document.At("COPY /a/{id}").security.at(0).at(0).scopes.at(0), "read");
  EXPECT_EQ(document.security_schemes.at(0).in, In::kQuery);
  const Operation& put = document.At("putA");
  ASSERT_EQ(put.parameters.size(), 2U);
  EXPECT_EQ(put.parameters[0].examples.at(0), 7);
  EXPECT_TRUE(put.parameters[1].required && put.body->content[0].schema->Is(Schema::kArray));
  EXPECT_EQ(put.ResponseFor(204)->status + put.ResponseFor(500)->status, "2XXdefault");
  EXPECT_TRUE(put.ResponseFor(201)->headers.at(0).schema->Is(Schema::kString));
  EXPECT_EQ(document.Find(put.ResponseFor(201)->links.at(0).operation), &put);
  EXPECT_EQ(put.location, "openapi.yaml:12:7");
  EXPECT_THAT(ErrorOf([&] { document.At("putB"); }), HasSubstr("did you mean \"putA\"?"));
}

}  // namespace
}  // namespace gtest_mr::openapi
