#include "gtest_mr/openapi/document.h"

#include <gmock/gmock.h>
#include <httplib.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>
#include <tuple>

#include "error_of.h"
#include "gtest_mr/support/files.h"

namespace gtest_mr::openapi {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string kStart = "openapi: 3.0.0\npaths: {/a: {get: {}}}\n";

std::string Repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string Refusal(const std::string& text) {
  return ErrorOf([&] { Parse(text, "api"); });
}

TEST(Documents, RealOnesLoadWithAllTheirOperations) {
  const char* const given = std::getenv("GTEST_MR_SHARED");
  const std::string specs = (given != nullptr ? given : SHARED_FOLDER) + std::string("/specs/");
  std::ifstream index(specs + "operations.tsv");
  if (!index && std::getenv("CI") == nullptr) {
    GTEST_SKIP() << "no documents in " << specs
                 << "; set GTEST_MR_SHARED to the folder with specs/";
  }
  int documents = 0;
  std::string name;
  for (std::size_t count = 0; index >> name >> count; ++documents) {
    EXPECT_EQ(Load(specs + name).operations.size(), count) << name;
  }
  EXPECT_GT(documents, 0) << "no documents in " << specs;
}

TEST(Documents, ReferencesAreRelativeToTheirOwnFile) {
  const std::string folder = testing::TempDir() + "gtest_mr_openapi_" + std::to_string(getpid());
  const auto write = [&](const std::string& name, const std::string& text) {
    internal::WriteFileAtomically(folder + name, text, "file");
  };
  write("/api.yaml", "openapi: 3.0.0\npaths: {/a: {$ref: 'paths/{id}/a.yaml'}, /b: {$ref: paths}}");
  write("/paths/{id}/a.yaml",
        "put: {requestBody: {content: {text/plain: {schema: {$ref: '../t.yaml#/T'}}}}}");
  write("/paths/t.yaml", "\xEF\xBB\xBFT: {$ref: '#/U'}\r\nU: {maxLength: 3}\r\n");
  const Document document = Load(std::filesystem::relative(folder + "/api.yaml"));
  EXPECT_EQ(document.At("PUT /a").body->content[0].schema->max_length, 3U);
  EXPECT_THAT(document.warnings.at(0), HasSubstr("api.yaml:2:"));
  write("/paths/t.yaml", "T:\n  a: 'open\n");
  EXPECT_THAT(ErrorOf([&] { Load(folder + "/api.yaml"); }), StartsWith(folder + "/paths/t.yaml:"));
  std::filesystem::remove_all(folder);
}

TEST(Documents, ABrokenReferenceCostsOneWarning) {
  const Document document = Parse(kStart + R"(components:
  schemas:
    Order: {items: {$ref: "#/components/schemas/Ordr"}}
    Order2: {$ref: "http://127.0.0.1/a.yaml"}
    Order2: {$ref: "http://127.0.0.1/b.yaml"})",
                                  "api.yaml");
  ASSERT_EQ(document.warnings.size(), 3U);
  EXPECT_THAT(document.warnings[0], StartsWith("api.yaml:7:5: this key is repeated"));
  EXPECT_EQ(
      document.warnings[1],
      R"(api.yaml:5:21: $ref "#/components/schemas/Ordr" points nowhere; did you mean "Order"?)");
  EXPECT_THAT(document.warnings[2], HasSubstr("is not fetched"));
  EXPECT_EQ(document.FindSchema("Order")->items->types, Schema::kAnyType);
}

class Server {
 public:
  explicit Server(const httplib::Server::Handler& handler) {
    server_.Get(".*", handler).set_keep_alive_max_count(1);
    url_ = "http://127.0.0.1:" + std::to_string(server_.bind_to_any_port("127.0.0.1"));
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  ~Server() {
    server_.stop();
    thread_.join();
  }
  const std::string& url() const { return url_; }

 private:
  httplib::Server server_;
  std::string url_;
  std::thread thread_;
};

TEST(Documents, FromAUrlOnlyItsOwnHostIsFetched) {
  std::atomic<int> strays = 0;
  const Server other([&](const httplib::Request&, httplib::Response&) { ++strays; });
  const Server own([&](const httplib::Request& request, httplib::Response& response) {
    if (request.path == "/docs/api") {
      response.body =
          "openapi: 3.0.0\nservers: [{url: /api/v3/}]\npaths: {/a: {$ref: '../a b'}, "
          "/b: {$ref: moved}, /c: {$ref: '" +
          other.url() + "/c'}, /d: {$ref: '" + other.url().substr(5) + "/d'}}";
    } else if (request.path == "/a b") {
      response.body = "get: {}";
    } else {
      response.set_redirect(other.url() + "/moved");
    }
  });
  const Document document = Load(own.url() + "/docs/api?key=hidden");
  EXPECT_EQ(document.operations.size(), 1U);
  EXPECT_EQ(document.warnings.size(), 3U);
  EXPECT_THAT(document.warnings.at(0), StartsWith(own.url() + "/docs/api:3:"));
  EXPECT_EQ(document.BaseUrl(""), own.url() + "/api/v3");
  EXPECT_THAT(ErrorOf([&] { Load(own.url() + "/none"); }), HasSubstr("the server answered 302"));
  EXPECT_EQ(strays, 0);
}

TEST(Documents, AReferenceKeepsTheOriginAndTheUserOfTheUrl) {
  std::vector<std::string> fetched;
  const Document document = Load("http://me:pw@LOCALHOST:80/d/api", [&](const std::string& url) {
    fetched.push_back(url);
    return fetched.size() > 1 ? "get: {}" : R"(openapi: 3.0.0
paths:
  /a: {$ref: "http://localhost/{id} a"}
  /b: {$ref: "../../b?c d"}
  /c: {$ref: "https://localhost/c"}
  /d: {$ref: "//localhost:81/d"}
  /e: {$ref: "//you@localhost/e"}
  /f: {$ref: "file:///f"})";
  });
  EXPECT_THAT(fetched, testing::ElementsAre("http://me:pw@LOCALHOST:80/d/api",
                                            "http://me:pw@LOCALHOST:80/%7Bid%7D%20a",
                                            "http://me:pw@LOCALHOST:80/b?c%20d"));
  EXPECT_EQ(document.warnings.size(), 4U);
  EXPECT_EQ(document.source, "http://LOCALHOST:80/d/api");
}

TEST(Documents, AFetchedOneThatIsNotTextIsNamedWithoutItsKey) {
  const auto fetch = [](const std::string& url) {
    return url.ends_with("/api") ? "openapi: 3.0.0\npaths: {/a: {$ref: 'a?key=k'}}" : "a: \xE9";
  };
  for (const char* url : {"http://localhost/api", "http://localhost/a?key=k"}) {
    EXPECT_THAT(ErrorOf([&] { Load(url, fetch); }),
                StartsWith("http://localhost/a:1:4: the byte 0xE9"));
  }
}

TEST(Documents, AnIdIsRelativeToTheOneAroundIt) {
  for (const char* root : {"https://a.test/s/r", "file:///s/r", "s/r", "/s/r", "urn:r"}) {
    const Document document =
        Parse(kStart + "components: {schemas: {R: {$id: '" + root +
              "', items: {$ref: x/../n}, $defs: {n: {$id: n, maxLength: 3}}}}}");
    EXPECT_THAT(document.warnings, testing::IsEmpty()) << root;
    EXPECT_EQ(document.FindSchema("R")->items->max_length, 3U) << root;
  }
}

TEST(Documents, AServerMayBeRelativeOrATemplate) {
  for (const auto& [written, server, path] : {
           std::tuple{"", "", ""},
           {"./a/../v1/", "/v1", "/v1"},
           {"/{tenant}/v1", "/{tenant}/v1", "/{tenant}/v1"},
           {"//h/v1", "//h/v1", "/v1"},
           {"https://h:{port}/v1", "https://h:{port}/v1", "/v1"},
           {"{scheme}://h/v1", "{scheme}://h/v1", "/v1"},
           {"{base}/v1", "{base}/v1", "/v1"},
           {"localhost:8080/v1", "localhost:8080/v1", "/v1"},
       }) {
    const Document document = Parse(kStart + "servers: [{url: '" + written + "'}]");
    EXPECT_EQ(document.servers.at(0), server);
    EXPECT_EQ(document.BasePath(), path) << written;
  }
}

TEST(Documents, TheGivenUrlWinsAndAFileAsksForOne) {
  const Document document =
      Parse(kStart + "servers: [{url: 'https://{h}/api/{v}', variables: {v: {default: 1.10}}}]");
  EXPECT_EQ(document.BaseUrl("http://localhost/x/"), "http://localhost/x");
  EXPECT_THAT(ErrorOf([&] { document.BaseUrl(""); }),
              HasSubstr("with --url, such as http://localhost:8080/api/1.10"));
  EXPECT_EQ(Parse("{swagger: '2.0', host: h, basePath: /v1/, schemes: [http]}").servers.at(0),
            "http://h/v1");
}

TEST(Documents, FourMegabytesOfYamlLoadAndOneBadIndentIsFound) {
  const std::string words = Repeated("é€😀 ", 20);
  std::string text = "openapi: 3.0.0\npaths:\n";
  const std::string item = ":\n    get:\n      summary: \"" + words +
                           "\"\n      description: |\n        " + words + "\n";
  for (int i = 0; i < 9000; ++i) text.append("  /p").append(std::to_string(i)).append(item);
  ASSERT_GT(text.size(), 4'000'000U);
  const Document document = Parse(text, "api");
  ASSERT_EQ(document.operations.size(), 9000U);
  for (const Operation& operation : document.operations) {
    ASSERT_EQ(operation.summary + operation.description, words + words + "\n");
  }
  EXPECT_EQ(document.operations.back().location, "api:44999:5");
  EXPECT_THAT(Refusal(text + "   put: {}\n"), StartsWith("api:45003:4: "));
}

TEST(Documents, WhatIsBrokenGivesFileLineAndCause) {
  const std::pair<std::string, std::string> rows[] = {
      {"# nothing\n", "api:1:1: the document is empty"},
      {"<!DOCTYPE html>", "api:1:1: this is HTML or XML"},
      {"a: 1", "api:1:1: this is not an OpenAPI document"},
      {"\nopenapi: 4.0.0", "api:2:1: version \"4.0.0\" cannot be read"},
      {"openapi: 3.0.0\npaths: [a]", "api:2:1: \"paths\" must be an object"},
      {"{\"openapi\": \"3.0.0\",\n // note\n \"a\": 1}",
       "api:2:2: expected a key in double quotes"},
      {kStart + "a: *b", "api:3:5: no anchor &b"},
      {kStart + "a: &b [*b]", "api:3:9: no anchor &b"},
      {kStart + "a: {{b}}", "api:3:5: a key must be text"},
      {kStart + "<<: 1", "api:3:1: << takes a mapping"},
      {kStart + "---\na: 1", "api:4:1: a second YAML document"},
      {kStart + "# \xE9", "api:3:3: the byte 0xE9 is not UTF-8"},
      {kStart + '\0', "api:3:1: this is a workbook, another binary file"}};
  for (const auto& row : rows) EXPECT_THAT(Refusal(row.first), StartsWith(row.second));
  EXPECT_THAT(Refusal("```yaml\n" + kStart), HasSubstr("remove the Markdown fence"));
  EXPECT_THAT(Refusal("a:\u00A01\n" + kStart), HasSubstr("no-break space"));
}

TEST(Documents, WhatIsPastALimitIsRefused) {
  EXPECT_THAT(Refusal(kStart + std::string(32 << 20, '#')), HasSubstr("over the limit of 32 MiB"));
  EXPECT_THAT(Refusal(kStart + "a:\n" + Repeated("- ", 300)), HasSubstr("more than 256 deep"));
  EXPECT_THAT(Refusal(kStart + "a:\n- " + std::string(300'000, '[')),
              HasSubstr("200,000 brackets"));
  EXPECT_THAT(Refusal("{\"a\": [" + Repeated("1,", 500'000)),
              HasSubstr("more than 500,000 values"));

  std::string aliases = kStart + "a: &a text\n";
  for (int i = 0; i < 9; ++i) aliases += "a: &a [" + Repeated("*a,", 9) + "]\n";
  EXPECT_THAT(Refusal(aliases), HasSubstr("aliases expand to more than"));
  EXPECT_THAT(
      Refusal(kStart + "a: &a " + std::string(1 << 20, 'x') + "\nb: [" + Repeated("*a,", 40) + "]"),
      HasSubstr("aliases expand to more than"));
  EXPECT_THAT(Refusal(kStart + "a: &a []\n" + Repeated("a: &a [*a]\n", 300)),
              HasSubstr("256 deep"));
  EXPECT_THAT(Refusal(kStart + "definitions:\n  A: {description: " + std::string(1 << 20, 'x') +
                      ", anyOf: [" + Repeated("{},", 200) + "]}"),
              HasSubstr("expand to more than 128 MiB"));
}

}  // namespace
}  // namespace gtest_mr::openapi
