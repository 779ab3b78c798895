// What is read out of a document's names and prose, to keep a run safe.
#include <gmock/gmock.h>

#include "service/acting_reads.h"
#include "service/preconditions.h"
#include "service/privileges.h"
#include "service/reference_harm.h"

namespace gtest_mr::internal {
namespace {

TEST(ActingReads, AreToldByTheirPathIdOrProse) {
  struct Row {
    const char* path;
    const char* summary;
    bool acts;
    const char* id = "";
  };
  for (const Row& row : {
           Row{"/jobs/{id}/cancel", "", true},
           Row{"/jobs/{id}:restart", "", true},
           Row{"/cache/clear-all", "", true},
           Row{"/jobs/{id}/run", "", true},
           Row{"/x", "Ends the session.", true},
           Row{"/x", "Shreds the note", true},
           Row{"/x", "Returns the next letter and removes it.", true},
           Row{"/x", "Get the inbox. Marks all letters as read.", true},
           Row{"/x", "", true, "deleteDrafts"},
           Row{"/x", "Get the head. Fetching it removes it from the queue.", true},
           Row{"/x", "Get a message. It is destroyed once it has been read.", true},
           Row{"/x", "Get a link. Each call invalidates the previous one.", true},
           Row{"/jobs/{id}/runs", "", false},
           Row{"/jobs/{id}/start", "Get the start of a job", false},
           Row{"/x", "List the jobs. Add the header to see more.", false},
           Row{"/x", "All the jobs", false},
           Row{"/x", "Reading it does not mark it.", false},
           Row{"/x", "", false, "listDeletedNotes"},
       }) {
    const openapi::Operation read{
        .id = row.id, .method = "GET", .path = row.path, .summary = row.summary};
    EXPECT_EQ(SaysItActs(read), row.acts) << row.path << " " << row.summary << row.id;
  }
}

TEST(ActingReads, OnAPagedListNeedAVerbThatIsKnownToAct) {
  const auto acts = [](const char* summary, const char* parameter) {
    openapi::Operation read{.method = "GET", .path = "/tags", .summary = summary};
    read.parameters.push_back({.name = parameter});
    return SaysItActs(read);
  };
  EXPECT_FALSE(acts("Build a map of children once", "page"));
  EXPECT_TRUE(acts("Build a map of children once", "limit"));
  EXPECT_TRUE(acts("Marks the tags as seen", "page"));
}

TEST(Privileges, AreToldByNameValueAndDescription) {
  const Json on = true;
  const Json off = false;
  const Json admin = "ROLE_ADMIN";
  EXPECT_TRUE(AsksForAdminRights({"is_superuser", "", on, false}));
  EXPECT_TRUE(AsksForAdminRights({"elevated", "Grants administrator rights.", on, false}));
  EXPECT_TRUE(AsksForAdminRights({"roles", "", admin, false}));
  EXPECT_FALSE(AsksForAdminRights({"is_admin", "", off, false}));
  EXPECT_FALSE(AsksForAdminRights({"title", "", admin, false}));

  EXPECT_TRUE(AsksForAdminRights({"level", "0 = viewer, 2 = administrator", 2, false}));
  EXPECT_FALSE(AsksForAdminRights({"level", "0 = viewer, 2 = administrator", 0, false}));

  openapi::Document document;
  document.operations = {
      {.method = "POST",
       .path = "/plans",
       .description = "Only one plan can be active. Pinning one unpins any other."}};
  const openapi::Operation write{.method = "PATCH", .path = "/plans/{id}"};
  EXPECT_TRUE(IsExclusive({"pinned", "", on, false}, document, write));
  EXPECT_TRUE(IsExclusive({"isDefault", "", on, false}, document, write));
  EXPECT_TRUE(IsExclusive({"status", "", "active", true}, document, write));
  EXPECT_FALSE(IsExclusive({"status", "", "draft", true}, document, write));
  EXPECT_TRUE(IsExclusive({"default", "", "members", true}, document, write));
  EXPECT_FALSE(IsExclusive({"default", "", "no", true}, document, write));
  EXPECT_FALSE(IsExclusive({"default_role", "", "members", true}, document, write));
  EXPECT_FALSE(IsExclusive({"use_default_branch", "", on, false}, document, write));
}

TEST(References, AreHarmlessUnlessTheReferentCouldChange) {
  const openapi::Operation write{.method = "POST", .summary = "Create an album in a category"};
  const auto harm = [&](const char* referent, const char* on_removal) {
    const openapi::Operation remove{.method = "DELETE", .summary = on_removal ? on_removal : ""};
    return HarmOf({&write, on_removal ? &remove : nullptr, "albums", referent});
  };
  EXPECT_EQ(harm("categories", nullptr), "");
  EXPECT_EQ(harm("categories", "Removes the album from its category"), "");
  EXPECT_EQ(harm("photos", "Deletes the album. Its photos are kept."), "");
  EXPECT_EQ(harm("photos", "Deletes the album and its photos."),
            "the document says that it may be deleted");
  EXPECT_NE(harm("photos", "Deletes it, with all associated data."), "");
  EXPECT_EQ(harm("authors", "Deletes it, with all associated data."), "");
  EXPECT_EQ(harm("photos", nullptr), "that could not be undone");
}

TEST(Preconditions, TryTheStrongTagFirst) {
  EXPECT_THAT(IfMatchValues({200, {{"ETag", "W/\"7\""}}}),
              testing::ElementsAre("\"7\"", "W/\"7\"", "*"));
  EXPECT_THAT(IfMatchValues({403}), testing::ElementsAre("*"));
}

}  // namespace
}  // namespace gtest_mr::internal
