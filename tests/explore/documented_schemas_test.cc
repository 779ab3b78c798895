// What the explorer makes of a schema: the values of discriminators, and replies that contradict
// it.
#include <gmock/gmock.h>

#include "explore/protocols/contradictions.h"
#include "gtest_mr/openapi/document.h"
#include "gtest_mr/schema/values_of.h"

namespace gtest_mr::internal::explore {
namespace {

// A "@" stands for the start of a reference to a component.
openapi::Document WithComponents(const std::string& schemas) {
  return openapi::Parse("openapi: 3.0.3\ncomponents: {schemas: {" +
                        Replaced(schemas, "@", "#/components/schemas/") + "}}");
}

// The values of `kind` in each alternative.
std::string KindsOf(const Schema& schema) {
  Words kinds;
  for (const auto& alternative : schema.alternatives) kinds.push_back(KindsOf(*alternative.schema));
  return kinds.empty() ? Json(schema.FindProperty("kind")->schema->values).Dump()
                       : Joined(kinds, " ");
}

TEST(Discriminator, HasOneValueInEachSchemaThatItNames) {
  const std::string choice = "oneOf: [{$ref: '@Cat'}, {$ref: '@Dog'}], ";
  const std::string by_name = "discriminator: {propertyName: kind}";
  const std::string mapped = "discriminator: {propertyName: kind, mapping: {c: '@Cat', d: Dog}}";
  const auto pets = [](const std::string& pet, const std::string& each) {
    return "Pet: {" + pet + "}, Cat: " + each + ", Dog: " + each;
  };
  const std::string own = "{properties: {kind: {type: string}}}";
  const std::string heir = "{allOf: [{$ref: '@Pet'}, {properties: {age: {}}}]}";
  const std::string base = "properties: {kind: {type: string}}, ";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {pets(choice + mapped, own), R"(["c"] ["d"])"},
      {pets(choice + by_name, own), R"(["Cat"] ["Dog"])"},
      {pets(choice + mapped, "{type: object}"), R"(["c"] ["d"])"},
      {pets(choice + by_name, "{properties: {kind: {enum: [dog, cat]}}}"), R"(["cat"] ["dog"])"},
      {pets(choice + base + mapped, heir), R"(["c"] ["d"])"},
      {pets(base + mapped, heir), R"(["c"] ["d"])"},
      {pets(base + by_name, heir), R"(["Cat"] ["Dog"])"},
      {pets("oneOf: [" + own + ", " + own + "], " + by_name, own), "[] []"},
      {pets(base + by_name, own), "[]"},
  };
  for (const auto& [schemas, kinds] : cases) {
    EXPECT_EQ(KindsOf(*WithComponents(schemas).FindSchema("Pet")), kinds) << schemas;
  }
  EXPECT_EQ(KindsOf(*WithComponents(pets(base + mapped, heir)).FindSchema("Dog")), R"(["d"])");
}

TEST(Discriminator, LeavesGeneratorsTheSchemaAsItWasWritten) {
  const openapi::Document document = WithComponents(
      "Pet: {properties: {kind: {type: string}}, discriminator: {propertyName: kind}},"
      "Cat: {allOf: [{$ref: '@Pet'}], required: [lives]}");
  EXPECT_FALSE(ValuesOf(*document.FindSchema("Pet")).Check({{"kind", "any"}}).has_value());
}

TEST(Contradictions, AreFoundByPlace) {
  const openapi::Document document = WithComponents(R"(
    S: {type: object, required: [id, pin], additionalProperties: false, properties: {
      id: {type: integer}, pin: {type: string, writeOnly: true},
      note: {type: string, nullable: true}, state: {type: string, enum: [open, shut]},
      token: {enum: [none]}, tags: {type: array, items: {type: string}},
      prices: {type: object, additionalProperties: {type: number}},
      pet: {oneOf: [{$ref: '@Cat'}, {$ref: '@Dog'}], discriminator: {propertyName: kind}}}},
    Cat: {type: object, required: [kind, lives]}, Dog: {type: object, required: [kind]})");
  const std::string not_a_state = R"(, but the document says one of ["open","shut"])";
  for (const auto& [body, found] : std::vector<std::pair<std::string, Contradictions>>{
           {R"({"id": 1.0, "note": null, "extra": 1, "pet": {"kind": "Dog"}})", {}},
           {"[]", {{"", "is an array, but the document says an object"}}},
           {"{}", {{"/id", "is missing, but the document requires it"}}},
           {R"({"id": null})", {{"/id", "is null, but the document says an integer"}}},
           {R"({"id": 1, "state": "ajar"})", {{"/state", R"(is "ajar")" + not_a_state}}},
           {R"({"id": 1, "state": "9f3b7c1e55"})", {{"/state", "is another value" + not_a_state}}},
           {R"({"id": 1, "token": "sesame"})",
            {{"/token", R"(is another value, but the document says one of ["none"])"}}},
           {R"({"id": 1, "tags": ["a", 2, 3], "prices": {"tea": "3"}})",
            {{"/tags/*", "is a number, but the document says a string"},
             {"/prices/*", "is a string, but the document says a number"}}},
           {R"({"id": 1, "pet": {"kind": "Cat"}})",
            {{"/pet/lives", "is missing, but the document requires it"}}},
       }) {
    EXPECT_EQ(ContradictionsOf(*document.FindSchema("S"), Json::Parse(body)), found) << body;
  }
}

}  // namespace
}  // namespace gtest_mr::internal::explore
