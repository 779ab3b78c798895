#include <gmock/gmock.h>

#include "explore/crafter/awkward.h"
#include "explore/crafter/calls.h"
#include "explore/crafter/draft.h"
#include "explore/crafter/models.h"
#include "explore/crafter/repair.h"
#include "explore/crafter/scalars.h"
#include "explore/crafter/steering.h"
#include "explore/domain_of.h"

namespace gtest_mr::internal::explore {
namespace {
namespace crafter_test {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr char kShops[] = R"(
paths:
  /shops:
    post:
      requestBody: {content: {application/json: {schema: {type: object, required: [data, meta],
        properties: {meta: {type: string, enum: [shop]},
                     data: {type: object, required: [name], properties: {name: {type: string}}}}}}}}
      responses: {201: {description: ok, content: {application/json: {schema: {type: object,
        properties: {id: {type: integer}, name: {type: string}}}}}}}
  /shops/{shopId}:
    parameters: [{name: shopId, in: path, required: true, schema: {type: integer}}]
    delete: {responses: {204: {description: ok}}}
  /items:
    post: &write
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Item'}}}}
      responses: {200: {description: ok, content: {application/json: {schema:
        {$ref: '#/components/schemas/Item'}}}}}
    get:
      parameters:
        - {name: view, in: query, required: true, schema: {type: string, default: full}}
        - {name: size, in: query, schema: {type: string, enum: [s, m, l]}}
      responses: {200: {description: ok, content: {application/json: {schema:
        {type: array, items: {$ref: '#/components/schemas/Item'}}}}}}
  /items/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    put: *write
    patch: *write
    delete: {responses: {204: {description: ok}}}
components:
  schemas:
    Item:
      type: object
      required: [title, shopId]
      properties:
        id: {type: integer, readOnly: true}
        title: {type: string, maxLength: 12}
        shopId: {type: integer}
        text: {type: string}
        contact: {type: string, format: email}
        weight: {type: integer, minimum: 5, maximum: 15}
        size: {type: string, enum: [s, m, l]}
        startsAt: {type: string, format: date-time}
        endsAt: {type: string, format: date-time}
)";

// Markers count from "mr1", and the ids of instances from 101.
class FakeSupplies : public Supplies {
 public:
  FakeSupplies(const Domain& of, const Settings& with) : Supplies(of, with, 1, Random(1)) {}

  std::string NewMarker() override { return "mr" + std::to_string(++markers_); }
  std::int64_t NewNumber() override { return 900'001; }
  std::string MarkerIn(std::string_view text) const override {
    return std::string(text.starts_with("mr") ? text : "");
  }
  bool IsWithheld(const Operation&, const Resource*, const Field&,
                  const Json& value) const override {
    return IsIn(value, withheld);
  }
  bool IsTakenKey(const Resource&, const Field&, const Json& value) override {
    return IsIn(value, taken);
  }
  std::shared_ptr<const Recipe> KnownRecipe(const Resource*) override {
    return std::make_shared<Recipe>();
  }
  Words KnownFlow(const Resource&) override { return {}; }
  Json UserKey(const std::string& identity, const std::string&) override { return identity; }
  std::string NewUuid() override { return UuidFrom(HashText(NewMarker())); }
  InstancePtr Relative(const Resource& kind, const InstancePtr&, const std::string& identity, int,
                       const Json&) override {
    const Address address = {Json(101 + made.size())};
    return made.emplace_back(std::make_shared<Instance>(Instance{&kind, {}, identity, address}));
  }
  InstancePtr SharedRelative(const Resource&, const std::string& link, const Resource& kind,
                             const InstancePtr& near, const std::string& identity, int variant,
                             const Json& with) override {
    if (!shared_.contains(link)) shared_[link] = Relative(kind, near, identity, variant, with);
    return shared_[link];
  }
  void Prepare(const InstancePtr&, const Recipe&) override {}
  Json Refer(const InstancePtr& instance, const std::string&) override {
    return instance->address.back();
  }
  InstancePtr Named(const Resource&, const Json&) override { return nullptr; }

  std::vector<Json> withheld;
  std::vector<Json> taken;
  std::vector<InstancePtr> made;

 private:
  int markers_ = 0;
  std::map<std::string, InstancePtr> shared_;
};

class Crafter : public testing::Test, public Experiments {
 protected:
  const Field& Of(const char* name) const { return *items_.body.Find(name); }
  Submission Create(const Resource& resource, const Recipe& recipe = {},
                    const CreateOptions& options = {}) {
    return CreateCall(supplies_, {resource, recipe, options, nullptr, "alice"}, Json::Object());
  }

  // `complaint` gives the service's error for a body, or nothing if it takes it.
  Recipe LearnFrom(std::function<std::string(const Json&)> complaint) {
    complaint_ = std::move(complaint);
    return LearnRecipe(supplies_, *this, items_);
  }
  Attempt Try(const Recipe& recipe, bool is_full) override {
    const Submission submission = Create(items_, recipe, {.is_full = is_full});
    const std::string error = complaint_(bodies_.emplace_back(submission.fields));
    Record record{submission.call, error.empty() ? Answer::kOk : refusal_, {{"error", error}}};
    record.exchange.response = {422, {}, record.body.Dump()};
    const Instance instance{.resource = &items_, .sent = submission.fields};
    return {std::make_shared<Record>(record),
            error.empty() ? std::make_shared<Instance>(instance) : nullptr};
  }
  InstancePtr ParentUnder(const Recipe&) override { return nullptr; }
  bool CanMake(const Resource&) const override { return true; }
  std::vector<Json> OldRecords() const override { return old_records_; }
  Json AdviceOn(const Record&) override { return advice_; }

  std::vector<Json> old_records_;
  Settings settings_;
  const std::unique_ptr<const Domain> domain_ = DomainOf(kShops);
  const Resource& items_ = *domain_->FindResource("items");
  FakeSupplies supplies_{*domain_, settings_};
  std::function<std::string(const Json&)> complaint_;
  Answer refusal_ = Answer::kInvalid;
  Json advice_ = Json::Object();
  std::vector<Json> bodies_;
};

TEST_F(Crafter, ScalarsKeepTheMarkerAndTheirSchema) {
  EXPECT_EQ(TextFor(Of("text"), "mrabc", kPlain, 0), "mrabc");
  EXPECT_EQ(TextFor(Of("title"), "mrabcdefghijkl", kPlain, 0), "abcdefghijkl");
  EXPECT_EQ(TextFor(Of("contact"), "mrabc", kPlain, 0), "mrabc@example.invalid");
  std::vector<Json> numbers;
  for (const int variant : {kPlain, 0, 1, 2, 3, 5})
    numbers.push_back(NumberFor(Of("weight"), variant, 0));
  EXPECT_THAT(numbers, ElementsAre(15, 9, 10, 15, 10, 8));
  EXPECT_EQ(ChoiceFor(Of("size"), kPlain, 0), "s");
  EXPECT_EQ(ChoiceFor(Of("size"), 2, 0), "l");
}

TEST_F(Crafter, AnEndFollowsItsStartAlsoOnceBothHaveMoved) {
  EXPECT_LT(TimeFor(Of("startsAt"), "mrabc", 0), TimeFor(Of("endsAt"), "mrabc", 0));
  EXPECT_EQ(MovedTime(Of("startsAt"), "2030-01-02T10:00:00Z"), "2030-01-02T09:00:00Z");
  EXPECT_EQ(MovedTime(Of("endsAt"), "2030-01-31"), "2030-02-01");
}

TEST_F(Crafter, ACreateHasTheRequiredFieldsAndARealReference) {
  const Submission submission = Create(items_);
  EXPECT_EQ(submission.call.body, Json({{"title", "mr1"}, {"shopId", 101}}));
  EXPECT_EQ(submission.marker, "mr1");
  EXPECT_EQ(submission.call.identity, "alice");
  EXPECT_TRUE(submission.call.is_valid);
  ASSERT_EQ(supplies_.made.size(), 1U);
  EXPECT_EQ(supplies_.made[0]->resource->name, "shops");
}

TEST_F(Crafter, CreatesShareAReferenceOnlyIfTheirRecipeSaysSo) {
  const auto shop_under = [&](const Recipe& recipe) {
    return Create(items_, recipe).fields["shopId"].AsInt();
  };
  Recipe sharing;
  sharing.shares_referents = true;
  EXPECT_THAT(
      (std::array{shop_under(sharing), shop_under(sharing), shop_under({}), shop_under({})}),
      ElementsAre(101, 101, 102, 103));
}

TEST_F(Crafter, GivenValuesStandInPlaceOfItsOwn) {
  settings_.values = {{"POST /items shopId", 7}};
  EXPECT_EQ(Create(items_, {}, {.with = {{"title", nullptr}, {"size", "l"}}}).fields,
            Json({{"shopId", 7}, {"size", "l"}}));
  EXPECT_THAT(supplies_.made, IsEmpty());
}

TEST_F(Crafter, AnOldRecordLendsTheFormOfItsNameOrAShortCode) {
  const auto models = [&](bool is_name, const char* value) {
    return ValuesModelledOn(Of("text"), is_name, {Json{{"text", value}}});
  };
  EXPECT_THAT(models(true, "shop.example."), ElementsAre("{marker}.test."));
  EXPECT_THAT(models(true, "/team/a"), ElementsAre("/{marker}/test"));
  EXPECT_THAT(models(true, "plain"), IsEmpty());
  EXPECT_THAT(models(false, "hmac-sha256"), ElementsAre("hmac-sha256"));
  EXPECT_THAT(models(false, "10.0.0.1"), IsEmpty());
  EXPECT_THAT(models(false, "Dear Ann"), IsEmpty());
  EXPECT_EQ(WithMarker(Json{{"a", "{marker}.x"}}, "mr1"), Json({{"a", "mr1.x"}}));
}

TEST_F(Crafter, AnEnvelopeGetsWhatItRequires) {
  const Submission submission = Create(*domain_->FindResource("shops"));
  EXPECT_EQ(submission.fields, Json({{"name", "mr1"}}));
  EXPECT_EQ(submission.call.body, Json({{"meta", "shop"}, {"data", submission.fields}}));
}

TEST_F(Crafter, AWithheldValueGivesWayToAnother) {
  supplies_.withheld = {"s", 15};
  const Recipe none;
  Draft draft(supplies_, *items_.create, &items_, nullptr, none, "alice", kPlain);
  EXPECT_EQ(draft.ValueFor(Of("size")), "m");
  EXPECT_EQ(draft.ValueFor(Of("weight")), 5);
  EXPECT_THAT(AwkwardKinds(supplies_, items_, Of("size")), ElementsAre("\"m\"", "\"l\""));
}

TEST_F(Crafter, AwkwardValuesStayWithinTheSchema) {
  EXPECT_EQ(AwkwardValue(supplies_, Of("title"), "long"), Json("mr1xxxxxxxxx"));
  EXPECT_EQ(AwkwardValue(supplies_, Of("text"), "padded"), Json(" mr2 "));
  EXPECT_EQ(AwkwardValue(supplies_, Of("weight"), "zero"), std::nullopt);
  EXPECT_THAT(AwkwardKinds(supplies_, items_, Of("weight")), ElementsAre("least", "greatest"));
  supplies_.taken = {5};
  EXPECT_THAT(AwkwardKinds(supplies_, items_, Of("weight")), ElementsAre("greatest"));
  EXPECT_THAT(AwkwardKinds(supplies_, items_, Of("shopId")), IsEmpty());
  EXPECT_TRUE(IsIn("empty", AwkwardKinds(supplies_, items_, Of("text"))));
  EXPECT_FALSE(IsIn("empty", AwkwardKinds(supplies_, items_, Of("title"))));
}

TEST_F(Crafter, AnInvalidValueIsOfTheRightTypeWhereItCanBe) {
  EXPECT_EQ(InvalidValueFor(supplies_, Of("title")), Json("mr1xxxxxxxxxxxx"));
  EXPECT_EQ(InvalidValueFor(supplies_, Of("size")), Json("mr2 !"));
  EXPECT_EQ(InvalidValueFor(supplies_, Of("weight")), Json(4));
  EXPECT_EQ(InvalidValueFor(supplies_, Of("text")), Json::Array({1}));
}

TEST_F(Crafter, OnlyAWholeUpdateRepeatsTheOptionalFields) {
  const InstancePtr item = supplies_.Relative(items_, nullptr, "bob", kPlain, Json::Object());
  item->sent = {{"title", "old"}, {"shopId", 7}, {"text", "kept"}};
  const Json change = {{"title", "new"}};
  const Call put = UpdateCall(supplies_, item, *domain_->FindOperation("PUT /items/{id}"), change);
  EXPECT_EQ(put.identity, "bob");
  EXPECT_EQ(put.parameters, Json({{"id", 101}}));
  EXPECT_EQ(put.body, item->sent.With("title", "new"));
  EXPECT_EQ(UpdateCall(supplies_, item, *domain_->FindOperation("PATCH /items/{id}"), change).body,
            put.body->Without("text"));
}

TEST_F(Crafter, ACallGetsItsRequiredParametersButNoMadeUpAddress) {
  EXPECT_EQ(ListCall(supplies_, {items_.home}, {{"size", "m"}}).parameters,
            Json({{"size", "m"}, {"view", "full"}}));
  EXPECT_THROW(ListCall(supplies_, {items_.home}, {{"colour", "red"}}), Undecided);
  EXPECT_THROW(CallOn(supplies_, *items_.remove, nullptr), Undecided);
}

TEST_F(Crafter, ARepairAddsTheFieldThatARefusalNames) {
  const Recipe recipe =
      LearnFrom([](const Json& body) { return body.Has("contact") ? "" : "contact is required"; });
  EXPECT_THAT(recipe.base, ElementsAre("contact", "shopId", "title"));
  EXPECT_THAT(recipe.optional, ElementsAre("endsAt", "size", "startsAt", "text", "weight"));
  EXPECT_EQ(bodies_.size(), 3U);
}

TEST_F(Crafter, ARepairTakesAValueThatARefusalOffers) {
  LearnFrom([](const Json& body) {
    return body["title"] == "mrs" ? "" : "title must be one of: mrs, dr";
  });
  EXPECT_EQ(bodies_.at(1)["title"], "mrs");
}

TEST_F(Crafter, ARefusedOptionalFieldCostsNoOther) {
  const Recipe recipe = LearnFrom([](const Json& body) { return body.Has("text") ? "no" : ""; });
  EXPECT_THAT(recipe.refused, ElementsAre("text"));
  EXPECT_THAT(recipe.optional, ElementsAre("contact", "endsAt", "size", "startsAt", "weight"));
}

TEST_F(Crafter, AdviceComesAfterItsOwnGuesses) {
  const auto wants_word = [](const Json& body) {
    return ValueOf(body, "text") == "sesame" ? "" : "no";
  };
  EXPECT_EQ(LearnFrom(wants_word).failure.value().why,
            R"(POST /items answered 422 {"error":"no"})");
  advice_ = {{"text", "sesame"}};
  EXPECT_FALSE(LearnFrom(wants_word).failure);
}

TEST_F(Crafter, NoRepairIsTriedForAForbiddenCreate) {
  refusal_ = Answer::kForbidden;
  EXPECT_EQ(LearnFrom([](const Json&) { return "no"; }).failure.value().remedy,
            remedy::kUseOtherIdentity);
  EXPECT_EQ(bodies_.size(), 1U);
}

TEST(Steering, PacksKindsTogetherAndSinglesOutOneThatIsRefused) {
  const Words kinds = {"empty", "long", "emoji"};
  for (const std::string refused : {"none", "emoji"}) {
    Random random(1);
    Steering steering({{"a", kinds}, {"b", kinds}, {"c", kinds}, {"d", kinds}}, random);
    std::set<std::pair<std::string, std::string>> accepted;
    int bodies = 0;
    for (std::optional<Mixture> mixture; bodies < 20 && (mixture = steering.Next()); ++bodies) {
      const bool is_accepted = !mixture->contains("b") || mixture->at("b") != refused;
      if (is_accepted) accepted.insert(mixture->begin(), mixture->end());
      steering.Learn(*mixture, is_accepted);
    }
    EXPECT_EQ(accepted.size(), refused == "none" ? 12U : 11U);
    EXPECT_LE(bodies, refused == "none" ? 3 : 9);
  }
}

}  // namespace crafter_test
}  // namespace
}  // namespace gtest_mr::internal::explore
