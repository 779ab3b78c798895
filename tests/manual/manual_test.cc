// The manual's C++ blocks, with the code under test that the pages leave to the reader.
// With TUTORIAL_FAULT set, the tutorial's relation runs on the code from before its fix.
#include <cstdlib>
#include <numeric>

#include "includes.inc"
#include "shortest_path/shortest_path.h"
#include "sqlite/query.h"

namespace tutorial {

namespace faulty {
#include "tutorial_1.inc"
}  // namespace faulty

namespace fixed {
#include "tutorial_4.inc"
}  // namespace fixed

int Total(const std::vector<int>& prices) {
  return std::getenv("TUTORIAL_FAULT") != nullptr ? faulty::Total(prices) : fixed::Total(prices);
}

#include "tutorial_2.inc"
#include "tutorial_3.inc"
#include "tutorial_5.inc"

}  // namespace tutorial

namespace catalogue {

double Mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::vector<std::string> Find(std::vector<std::string> documents, const std::string& word) {
  std::erase_if(documents, [&](const auto& text) { return text.find(word) == std::string::npos; });
  return documents;
}

std::string Encode(const std::string& bytes) { return mr::PercentEncoded(bytes); }
std::string Decode(const std::string& text) { return mr::PercentDecoded(text); }

Rows Select(const std::vector<std::optional<int>>& values, const std::string& condition) {
  Query query;
  query.setup = {"CREATE TABLE t(x)"};
  for (const std::optional<int>& value : values) {
    query.setup.push_back("INSERT INTO t VALUES (" + (value ? std::to_string(*value) : "NULL") +
                          ")");
  }
  query.select = "SELECT x FROM t WHERE " + condition;
  return RunInSqlite(query);
}

#include "catalogue.inc"

}  // namespace catalogue

namespace architecture {
#include "architecture.inc"
}  // namespace architecture

namespace relations {

long Checkout(const std::vector<int>& prices) {
  return std::accumulate(prices.begin(), prices.end(), 0L);
}

#include "relations.inc"

}  // namespace relations

namespace generators {

struct Order;
class Checkout : public mr::Property<std::vector<Order>> {};

struct Interval {
  int start, end;
};

#include "generators_1.inc"
#include "generators_3.inc"
#include "generators_4.inc"

TEST_P(Checkout, DrawsFromEachGenerator) {
  EXPECT_FALSE(GetParam().empty());
  const Interval drawn = Draw(interval);
  EXPECT_LE(drawn.start, drawn.end);
  EXPECT_NE(Draw(sum), "");
}

using relations::Total;
TEST_P(Total, TakesATransform) {
#include "generators_2.inc"
}

}  // namespace generators

namespace json {

TEST(JsonPage, Values) {
#include "json_1.inc"
  EXPECT_EQ(id, 7);
  EXPECT_EQ(renamed["title"], "Hello");
}

TEST(JsonPage, Matchers) {
  const mr::Json order = mr::Json::Parse(R"({"items": [{"id": 1, "sku": "A1"}], "total": 9.99})");
  const mr::Json& created = order;
  const mr::Json fetched = created.With("/items/0/id", 2);
  const mr::Json& first_page = created["items"];
  const mr::Json& second_page = fetched["items"];
#include "json_2.inc"
#include "json_3.inc"
}

}  // namespace json

namespace naive_bayes {

TEST(NaiveBayesPage, Classifies) {
#include "naive_bayes.inc"
}

}  // namespace naive_bayes

namespace rest {

#include "rest_1.inc"

// Compiled only: these name a service and files that the reader has.
void UseAnotherService(const std::string& url, const std::string& password,
                       const std::string& token, const mr::Json& pet) {
#include "http.inc"
#include "openapi.inc"
#include "rest_2.inc"
}

}  // namespace rest

namespace schema_generators {

bool Accepts(const mr::Json& user);

#include "schema_generators_1.inc"

bool Accepts(const mr::Json& user) { return !users.Check(user).has_value(); }

TEST(SchemaPage, Patterns) {
#include "schema_generators_2.inc"
  EXPECT_THAT(mr::Sample(mr::Cases(ticket).Count(5)), testing::Each(testing::HasSubstr("-")));
  EXPECT_THAT(mr::Sample(mr::Cases(password).Count(5)), testing::Each(testing::Ne("")));
}

}  // namespace schema_generators

#include "runner.inc"
