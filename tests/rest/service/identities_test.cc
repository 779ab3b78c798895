// Who a user is, and which record is which.
#include "service/identities.h"

#include <gmock/gmock.h>

#include "gtest_mr/support/error.h"
#include "service/records.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal {
namespace {

std::string CredentialsInWords(const std::vector<Identity>& identities) {
  Words words;
  for (const Identity& identity : identities) {
    words.push_back(identity.name);
    for (const Credential& each : identity.credentials)
      words.push_back(each.name + ":" + each.secret);
  }
  return Joined(words, " ");
}

TEST(Identities, GatherTheirCredentialsInOrder) {
  struct Row {
    Words flags;
    SameName same_name;
    const char* identities;
  };
  for (const Row& row : {
           Row{{"bo=A: 1", "al=A: 2", "bo=?key=3"}, SameName::kStays, "bo A:1 key:3 al A:2"},
           Row{{"bo=A: 1", "al=A: 2", "bo=?key=3"}, SameName::kGoes, "bo A:1 key:3 al A:2"},
           Row{{"al=Cookie: a=1", "al=Cookie: b=2"}, SameName::kStays, "al Cookie:a=1 Cookie:b=2"},
           Row{{"al=A: 1", "al=B: 2", "al=a: 3"}, SameName::kGoes, "al B:2 a:3"},
       }) {
    std::vector<Identity> identities;
    for (const std::string& flag : row.flags) AddCredential(identities, flag, row.same_name);
    EXPECT_EQ(CredentialsInWords(identities), row.identities);
  }
}

TEST(Identities, AreReplacedInTheirPlace) {
  std::vector<Identity> identities = {Identity::Bearer("bo", "1"), Identity::Bearer("al", "2")};
  PutIdentity(identities, Identity::QueryKey("bo", "key", "3"));
  EXPECT_EQ(CredentialsInWords(identities), "bo key:3 al Authorization:2");
}

TEST(Identities, ShareHeadersOfWhichTheLastWins) {
  Headers headers;
  PutHeader(headers, "Tenant: a");
  PutHeader(headers, " Tenant : b:c ");
  EXPECT_THAT(headers.Find("Tenant"), testing::Pointee(std::string("b:c")));
  EXPECT_THROW(PutHeader(headers, "Tenant"), Error);
}

TEST(Records, GoByTheirIdOrElseAName) {
  struct Row {
    const char* record;
    const char* key;  // as journals have it
    const char* id;
  };
  for (const Row& row : {
           Row{R"({"name": "a", "id": 7})", "id 7", "7"},
           Row{R"({"user_id": 1, "orderID": 7})", "id 7", "7"},
           Row{R"({"name": "a", "slug": "b"})", "slug b", "b"},
           Row{R"({"name": "a", "pk": 7})", "name a", "7"},
           Row{R"({"name": "a", "pk": 7, "sku": "b"})", "name a", "b"},
           Row{R"({"id": ""})", "", R"({"id":""})"},
           Row{"7", "", "7"},
       }) {
    const Json record = Json::Parse(row.record);
    const std::optional<RecordKey> key = RecordKeyOf(record, "orders");
    EXPECT_EQ(key ? key->field + " " + key->value : "", row.key) << row.record;
    EXPECT_EQ(IdOfRecord(record, "orders", "sku"), row.id) << row.record;
  }
}

TEST(Records, AreShownByAReplyWithTheirKey) {
  struct Row {
    const char* body;
    bool is_key_enough;
    bool shows_it;
  };
  const Json record = {{"id", 7}, {"text", "a"}};
  for (const Row& row : {
           Row{R"({"id": 7, "text": "a"})", false, true},
           Row{R"({"data": {"type": "orders", "id": 7, "attributes": {"text": "a"}}})", false,
               true},
           Row{R"({"id": 7, "text": "b"})", false, false},
           Row{R"({"id": 7, "text": "b"})", true, true},
           Row{R"({"id": 8, "text": "a"})", true, false},
       }) {
    EXPECT_EQ(ShowsRecord(Json::Parse(row.body), record, "orders", row.is_key_enough), row.shows_it)
        << row.body;
  }
}

}  // namespace
}  // namespace gtest_mr::internal
