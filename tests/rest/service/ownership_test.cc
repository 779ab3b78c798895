#include "service/ownership.h"

#include <gmock/gmock.h>

namespace gtest_mr::internal {
namespace {

using Sighting = Ownership::Sighting;

class OwnershipTest : public testing::Test {
 protected:
  OwnershipTest() { ownership_.AddMarker("mrmarker"); }

  // A create of forms, which need only a channel.
  void Describe(std::string description, const std::vector<Json>& old, bool is_whole = true) {
    create_.description = std::move(description);
    keys_.emplace(&create_, schema_.get(), "forms", "/forms/{id}");
    ownership_.Look(RequestFor(Json::Object()), {old, is_whole});
  }

  CreateRequest RequestFor(Json fields) const {
    return {&*keys_, "/forms", "alice", std::move(fields)};
  }

  bool IsUnsafe(Json fields) const {
    const std::optional<Clash> clash = ownership_.ClashOf(RequestFor(std::move(fields)));
    return clash && clash->is_likely;
  }

  static CreateResult ResultWith(int id, int status) {
    return {.status = status,
            .record = {{"id", id}},
            .path = "/forms/" + std::to_string(id),
            .shows_marker = true};
  }

  Sighting Create(const char* channel, int id) {
    return ownership_.Sight(RequestFor({{"channel", channel}, {"text", "mrmarker"}}),
                            ResultWith(id, 200));
  }

  bool IsNew(Json fields, int status, std::vector<Json> listed_now = {}) const {
    return ownership_.IsNew(RequestFor(std::move(fields)), ResultWith(9, status), [&] {
      return Census{listed_now, true};
    });
  }

  const std::shared_ptr<const Schema> schema_ = ReadSchema(Json::Parse(R"({
    "required": ["channel"],
    "properties": {"channel": {"enum": ["mail", "sms", "fax"]}, "text": {"type": "string"},
                   "slug": {"type": "string", "examples": ["welcome"]}}})"));
  const Json mail_ = {{"id", 1}, {"channel", "mail"}, {"text", "Dear you"}};
  openapi::Operation create_{.method = "POST", .path = "/forms"};
  std::optional<CreateKeys> keys_;
  Ownership ownership_;
};

TEST_F(OwnershipTest, AValueOfAnOldRecordIsUnsafeInAnyCase) {
  Describe("", {mail_});
  EXPECT_TRUE(IsUnsafe({{"channel", "mail"}}));
  EXPECT_TRUE(IsUnsafe({{"channel", "MAIL"}}));
  EXPECT_FALSE(IsUnsafe({{"channel", "sms"}, {"text", "Dear you"}}));
}

TEST_F(OwnershipTest, TwoOldRecordsWithOneValueShowThatItIsNoKey) {
  Describe("", {mail_, mail_.With("id", 2)});
  EXPECT_FALSE(IsUnsafe({{"channel", "mail"}}));
}

TEST_F(OwnershipTest, ButNotInAPool) {
  Describe("Hands out an idle form.", {mail_, mail_.With("id", 2)});
  EXPECT_TRUE(IsUnsafe({{"channel", "mail"}}));
}

TEST_F(OwnershipTest, NothingIsSafeWhereEachUserHasOneRecord) {
  Describe("A user has at most one form.", {mail_});
  EXPECT_TRUE(IsUnsafe({{"channel", "sms"}, {"slug", "mrmarker"}}));
}

TEST_F(OwnershipTest, TwinsOfItsOwnShowThatAFieldIsNoKey) {
  Describe("", {mail_});
  EXPECT_EQ(Create("sms", 2), Sighting::kUnseen);
  EXPECT_TRUE(IsUnsafe({{"channel", "mail"}}));
  EXPECT_EQ(Create("sms", 3), Sighting::kUnseen);
  EXPECT_FALSE(IsUnsafe({{"channel", "mail"}}));
}

TEST_F(OwnershipTest, ATwinThatIsTheFirstAgainShowsAKeyUntilThatIsDeleted) {
  Describe("", {});
  Create("sms", 2);
  EXPECT_EQ(Create("sms", 2), Sighting::kOwnAlready);
  EXPECT_TRUE(IsUnsafe({{"channel", "sms"}}));
  ownership_.NoteDeletion("/forms/2");
  EXPECT_FALSE(IsUnsafe({{"channel", "sms"}}));
}

TEST_F(OwnershipTest, AnOldRecordStaysOldWithAMarkerInIt) {
  Describe("", {mail_});
  EXPECT_EQ(Create("mail", 1), Sighting::kOld);
  EXPECT_FALSE(ownership_.Recognises(*keys_, "/forms/1", mail_.With("text", "mrmarker")));
  EXPECT_TRUE(ownership_.Recognises(*keys_, "/forms/2", {{"id", 2}, {"text", "mrmarker"}}));
}

TEST_F(OwnershipTest, WithoutAListAnExampleIsUnsafeAndAMarkerProvesNothing) {
  Describe("", {}, /*is_whole=*/false);
  EXPECT_TRUE(IsUnsafe({{"slug", "welcome"}}));
  EXPECT_FALSE(IsNew({{"channel", "sms"}, {"text", "mrmarker"}}, 201));
  EXPECT_TRUE(IsNew({{"slug", "mrmarker"}}, 200));
}

TEST_F(OwnershipTest, ARecordIsNewIfTheWholeListShowsItOnlyNow) {
  Describe("", {mail_});
  const Json fields = {{"channel", "sms"}};
  const Json made = {{"id", 9}};
  EXPECT_TRUE(IsNew(fields, 200, {mail_, made}));
  EXPECT_FALSE(IsNew(fields, 200, {made}));
  EXPECT_FALSE(IsNew(fields, 201, {mail_}));
}

TEST(Fingerprint, FitsOnlyTheSameRecord) {
  const Json record = {{"id", 4}, {"title", "Plain"}, {"updated_at", "noon"}};
  const Json fingerprint = FingerprintOfRecord(record);
  EXPECT_THAT(fingerprint.Dump(), testing::Not(testing::HasSubstr("Plain")));
  EXPECT_TRUE(FitsFingerprint(record.With("updated_at", "night"), fingerprint));
  EXPECT_FALSE(FitsFingerprint(record.With("title", "Another"), fingerprint));
  EXPECT_FALSE(FitsFingerprint({{"id", 4}}, fingerprint));
}

}  // namespace
}  // namespace gtest_mr::internal
