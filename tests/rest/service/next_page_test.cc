// What a page says of the next, and how far the REST fixture reads by that.
#include "service/next_page.h"

#include <gmock/gmock.h>

#include "rest/census.h"
#include "service/paths.h"

namespace gtest_mr::internal {
namespace {

TEST(NextPage, IsALinkOrAToken) {
  struct Row {
    const char* body;
    const char* link;
    Json token;
    const char* onward_token;
    Headers headers{};
  };
  for (const Row& row : {
           Row{R"({"next": "/a?page=2"})", "/a?page=2", Json(), ""},
           Row{R"({"links": [{"rel": "next", "href": "/a/2"}]})", "/a/2", Json(), ""},
           Row{"[]",
               "/a?p=3",
               Json(),
               "",
               {{"Link", R"(</a?p=1>; rel="prev", </a?p=3>; rel="next")"}}},
           Row{R"({"meta": {"nextCursor": "a/b"}})", "", "a/b", "a/b"},
           Row{"[]", "", "b", "b", {{"X-Next-Token", "b"}}},
           Row{R"({"pageInfo": {"endCursor": "b"}})", "", "b", ""},
           Row{R"({"next_cursor": "b", "after": "a"})", "", "b", "b"},
           Row{R"({"after": "b"})", "", "b", "", {{"X-Has-Next", "true"}, {"Retry-After", "5"}}},
           Row{R"({"next": null, "prev_cursor": "a"})", "", Json(), ""},
       }) {
    const NextPage next = NextOf(Json::Parse(row.body), row.headers, /*takes_cursor=*/true);
    EXPECT_EQ(next.link, row.link) << row.body;
    EXPECT_EQ(next.token, row.token) << row.body;
    EXPECT_EQ(next.onward_token, row.onward_token) << row.body;
  }
}

TEST(NextPage, HasFlagsAndCounts) {
  struct Row {
    const char* body;
    std::optional<bool> says_more;
    bool hints_at_more;
    std::uint64_t total = 0;
  };
  for (const Row& row : {
           Row{R"({"has_more": true})", true, true},
           Row{R"({"hasNext": false})", false, false},
           Row{R"({"last": true})", false, false},
           Row{R"({"next": true})", std::nullopt, true},
           Row{R"({"count": 2, "meta": {"total": 5, "total_pages": 9}})", std::nullopt, false, 5},
       }) {
    const NextPage next = NextOf(Json::Parse(row.body), {}, /*takes_cursor=*/false);
    EXPECT_EQ(next.says_more, row.says_more) << row.body;
    EXPECT_EQ(next.hints_at_more, row.hints_at_more) << row.body;
    EXPECT_EQ(next.total, row.total) << row.body;
  }
}

TEST(Census, IsWholeOnlyIfNothingLeadsFurther) {
  struct Row {
    const char* parameter;
    const char* envelope;
    Headers headers;
    const char* second_target;
    bool is_whole;
  };
  for (const Row& row : {
           Row{"q", "{}", {}, "", true},
           Row{"q", R"({"total": 2})", {}, "", false},
           Row{"q", R"({"next": "b"})", {}, "", false},
           Row{"q", R"({"next": "/jobs/page/2"})", {}, "", false},
           Row{"q", "{}", {{"X-Total-Count", "2"}}, "", false},
           Row{"q", "{}", {{"X-Has-More", "true"}}, "", false},
           Row{"q", "{}", {{"X-Has-Next", "false"}}, "", true},
           Row{"q", R"({"next": "http://elsewhere/users?p=2"})", {}, "/jobs?p=2", true},
           Row{"q", R"({"a": {"b": {"links": {"next": "?p=2"}}}})", {}, "/jobs?p=2", true},
           Row{"q", "{}", {{"X-Pagination", R"({"nextLink": "?p=2"})"}}, "/jobs?p=2", true},
           Row{"cursor", R"({"next": "b", "after": "a"})", {}, "/jobs?cursor=b", true},
           Row{"cursor", R"({"next": "b"})", {{"Reset-After", "3"}}, "/jobs?cursor=b", true},
           Row{"page", "{}", {}, "/jobs?page=2", true},
           Row{"page", R"({"total": 1})", {}, "", true},
           Row{"offset", "{}", {}, "/jobs?offset=1", true},
       }) {
    SCOPED_TRACE(std::string(row.parameter) + " " + row.envelope);
    const Json first = Json::Parse(row.envelope).With("items", Json::Parse(R"([{"id": 1}])"));
    std::string second_target;
    const auto get = [&](const std::string& target) {
      Exchange exchange;
      exchange.response = {200, {}, "[]"};
      if (target == "/jobs") exchange.response = {200, row.headers, first.Dump()};
      if (target != "/jobs") second_target = target;
      return exchange;
    };
    const openapi::Operation list = UndocumentedOperation("GET /jobs", {{row.parameter, ""}});
    const Census census =
        ReadCensus(list, "/jobs", /*needs_every_page=*/true, get).value_or(Census());
    EXPECT_EQ(census.records.size(), 1U);
    EXPECT_EQ(census.is_whole, row.is_whole);
    EXPECT_EQ(second_target, row.second_target);
  }
}

}  // namespace
}  // namespace gtest_mr::internal
