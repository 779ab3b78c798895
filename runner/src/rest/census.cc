#include "rest/census.h"

#include <algorithm>
#include <set>

#include "gtest_mr/http/url.h"

#include "service/next_page.h"
#include "service/paths.h"
#include "service/records.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

constexpr int kMostCensusPages = 20;
constexpr int kDeepestEnvelope = 4;
// Under every usual page size.
constexpr std::size_t kSurelyShortPage = 10;

// For an envelope that has none of the usual names.
void CollectRecords(const Json& value, int depth, std::vector<Json>& records) {
  if (value.IsArray()) {
    for (const Json& item : value) records.push_back(item.Has("node") ? item["node"] : item);
  } else if (value.IsObject() && depth < kDeepestEnvelope) {
    for (const auto& [name, member] : value.Members()) {
      const std::size_t before = records.size();
      CollectRecords(member, depth + 1, records);
      // A map by id.
      if (member.IsObject() && records.size() == before && depth == 0 &&
          std::ranges::all_of(value.Members(),
                              [](const auto& each) { return each.value.IsObject(); }))
        records.push_back(member.Has("id") ? member : member.With("id", name));
    }
  }
}

std::vector<Json> RecordsOn(const Json& page, std::string_view noun) {
  std::vector<Json> records;
  for (const Json* const record : RecordsIn(page, noun)) records.push_back(*record);
  if (records.empty()) CollectRecords(page, 0, records);
  for (Json& record : records) {
    if (record.IsObject()) record = Flattened(record);
  }
  return records;
}

// A header may hold a flag, a count or an object, as a member of the envelope does.
Json WithJsonHeaders(const Json& body, const Headers& headers) {
  Json envelope = Merged({}, body);
  for (const auto& [name, value] : headers) {
    if (std::optional<Json> json = Json::TryParse(value)) envelope[name] = std::move(*json);
  }
  return envelope;
}

const openapi::Parameter* QueryParameter(const openapi::Operation& list, Term names) {
  const auto found = std::ranges::find_if(list.parameters, [&](const openapi::Parameter& each) {
    return each.in == openapi::In::kQuery && IsAmong(StemOf(each.name), names);
  });
  return found == list.parameters.end() ? nullptr : &*found;
}

// The query of the page after `pages` pages with `count` records; empty if nothing tells it.
std::string NextQuery(const openapi::Operation& list, const NextPage& next, int pages,
                      std::size_t count) {
  const auto with = [](const openapi::Parameter* parameter, const std::string& value) {
    return PercentEncoded(parameter->name) + "=" + PercentEncoded(value);
  };
  // Of a link only the query is used, so that it cannot lead to another operation.
  if (const std::size_t mark = next.link.find('?'); mark != std::string::npos)
    return next.link.substr(mark + 1);
  const auto* const cursor = QueryParameter(list, term::kCensusCursors);
  if (cursor != nullptr && !next.onward_token.empty()) return with(cursor, next.onward_token);
  if (const auto* const page = QueryParameter(list, term::kCensusPages)) {
    const bool is_from_zero = page->schema->default_value == Json(0) ||
                              (page->schema->minimum && page->schema->minimum->value == 0);
    return with(page, std::to_string(is_from_zero ? pages : pages + 1));
  }
  const auto* const offset = QueryParameter(list, term::kCensusOffsets);
  return offset == nullptr ? "" : with(offset, std::to_string(count));
}

}  // namespace

std::optional<Census> ReadCensus(const openapi::Operation& list, const std::string& path,
                                 bool needs_every_page,
                                 const std::function<Exchange(const std::string&)>& get) {
  const bool takes_cursor = QueryParameter(list, term::kCensusCursors) != nullptr;
  Census census;
  std::set<Json> seen;
  std::string query;
  for (int pages = 1; pages <= kMostCensusPages; ++pages) {
    const Response response =
        get(path + (query.empty() ? "" : "?") + EscapedTarget(query)).response;
    const std::optional<Json> body = Json::TryParse(response.body);
    if (!response.ok() || !body) return pages == 1 ? std::nullopt : std::optional(census);
    const std::size_t before = census.records.size();
    for (Json& record : RecordsOn(*body, NounOf(list.path))) {
      if (seen.insert(record).second) census.records.push_back(std::move(record));
    }
    const std::size_t count = census.records.size();
    const NextPage next = NextOf(WithJsonHeaders(*body, response.headers), response.headers,
                                 takes_cursor, kDeepestEnvelope);
    const bool leads_on = !next.link.empty() || !next.onward_token.empty();
    const bool is_said_to_go_on = next.hints_at_more || next.total > count;
    query = NextQuery(list, next, pages, count);
    if (count == before || query.empty() || (next.total == count && !leads_on)) {
      const bool may_be_capped = query.empty() && next.total == 0 && pages == 1 &&
                                 count >= kSurelyShortPage &&
                                 QueryParameter(list, term::kCensusSizes) != nullptr;
      census.is_whole = !is_said_to_go_on && !may_be_capped && (count == before || !leads_on);
      break;
    }
    if (!needs_every_page) break;
  }
  return census;
}

}  // namespace gtest_mr::internal
