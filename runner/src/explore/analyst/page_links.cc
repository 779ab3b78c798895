#include "explore/analyst/page_links.h"

#include <algorithm>

#include "explore/model/values.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/support/text.h"
#include "rest/paths.h"
#include "service/words.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::string_view kNextPageWords =
    "next link url uri href path page cursor token continuation meta metadata pagination paging "
    "info odata record result x";
// What follows one of these in a path may be any text.
constexpr std::string_view kPlaceWords =
    "page p cursor token after before since from offset start skip next continue continuation "
    "scroll marker older newer";
constexpr std::string_view kOtherPageWords =
    "paged paging limit size per count more list feed result item index chunk slice json api";

// A cursor in base64 may have slashes too.
bool IsLink(const std::string& text, bool takes_cursor) {
  return text.find('?') != std::string::npos || Url::Parse(text) ||
         (!takes_cursor && text.find('/') != std::string::npos);
}

void FindNext(const Json& value, const std::string& name, int depth, bool takes_cursor,
              NextPage& next) {
  if (value.IsObject() && depth < 3) {
    for (const auto& [key, member] : value.Members())
      FindNext(member, Joined({name, key}, " "), depth + 1, takes_cursor, next);
    return;
  }
  if (value.IsArray() && EndsWithWord(name, "link")) {
    for (const Json& link : value) {
      if (ValueOf(link, "rel") != Json("next") && ValueOf(link, "relation") != Json("next"))
        continue;
      FindNext(ValueOf(link, link.Has("href") ? "href" : "url"), "next link", depth, takes_cursor,
               next);
    }
  }
  if (value.IsBool() && (HasWord(name, "more") || SaysAny(name, "has next")) &&
      !HasWord(name, "before prev previous"))
    next.says_more = value.AsBool();
  if (value.IsBool() && HasOnlyWords(name, "is last page meta pagination") && HasWord(name, "last"))
    next.says_more = !value.AsBool();
  const bool is_next = HasWord(name, "next continuation after") || SaysAny(name, "end cursor") ||
                       (EndsWithWord(name, "cursor") &&
                        !HasWord(name, "prev previous start first before") && next.token.IsNull());
  if (!is_next || value.IsBool() || value.IsArray() || IsBlank(value)) return;
  const bool is_named = HasWord(name, "next") && HasOnlyWords(name, kNextPageWords);
  next.is_named = next.is_named || is_named;
  const std::string text = value.Text();
  const bool is_link = is_named ? IsLink(text, takes_cursor && !HasWord(name, "link url href"))
                                : text.find('?') != std::string::npos;
  if (is_link) {
    next.link = text;
  } else {
    next.token = value;
  }
}

bool IsAtOrBelow(std::string_view path, std::string_view start) {
  return SegmentsOf(path) == SegmentsOf(start) || IsBelow(path, start);
}

// "/b/c" and "/c" for "/a/b/c".
std::vector<std::string> TailsOf(const std::string& path) {
  std::vector<std::string> tails;
  for (std::size_t at = path.find('/', 1); at != std::string::npos; at = path.find('/', at + 1))
    tails.push_back(path.substr(at));
  return tails;
}

std::string WithoutBase(std::string_view path, std::string_view base) {
  const bool has_base = path.starts_with(base) && path.substr(base.size()).starts_with('/');
  return std::string(path.substr(has_base ? base.size() : 0));
}

}  // namespace

NextPage NextOf(const List& list, const Record& page) {
  const bool takes_cursor = list.paging.kind == Paging::Kind::kCursor;
  NextPage next;
  FindNext(page.body, "", 0, takes_cursor, next);
  for (const auto& [name, value] : page.exchange.response.headers) {
    if (!EqualsIgnoringCase(name, "Link")) {
      FindNext(value, name, 0, takes_cursor, next);
      continue;
    }
    for (const std::string_view link : SplitAtEach(value, '<')) {
      const std::size_t end = link.find('>');
      if (end == std::string_view::npos || !HasWord(link.substr(end), "next")) continue;
      next.link = link.substr(0, end);
      next.is_named = true;
    }
  }
  return next;
}

std::string LinkBelowBase(const Domain& domain, std::string_view base_url,
                          std::string_view own_path, const Record& page, const std::string& link) {
  const std::optional<Url> url =
      Url{page.exchange.origin, page.exchange.request.target}.Resolve(link);
  if (!url) return "";
  const std::string whole(PathOf(url->target));
  const std::string query = url->target.substr(whole.size());
  std::string base = Url::Parse(base_url).value_or(Url()).target;
  while (base.ends_with('/')) base.pop_back();
  const std::string own = WithoutBase(own_path, base);

  const std::string likeliest = WithoutBase(WithoutBase(whole, base), domain.document.BasePath());
  // It may be relative to the base URL, or have the prefix of a proxy.
  std::vector<std::string> readings = {"/" + std::string(PathOf(link)), likeliest, whole};
  if (link.find(':') < link.find('?') || link.starts_with('/') || link.starts_with('.'))
    readings.erase(readings.begin());
  const bool is_documented = OperationAt(domain.document, "GET", likeliest) != nullptr;
  for (const std::string& tail : is_documented ? Words() : TailsOf(whole)) readings.push_back(tail);
  const auto near = std::ranges::find_if(
      readings, [&](const std::string& path) { return IsAtOrBelow(path, own); });
  const std::string& path = near == readings.end() ? likeliest : *near;
  if (SegmentsOf(path) != SegmentsOf(own)) return path + query;
  return query.empty() ? "?" : query;
}

bool NamesOnlyPage(std::string_view path, std::string_view list_template) {
  const Segments own = SegmentsOf(list_template);
  const std::string known = std::string(kPlaceWords) + " " + std::string(kOtherPageWords) + " " +
                            Joined(WordsOf(list_template), " ");
  const auto has_digit = [](const std::string& word) {
    return !std::ranges::all_of(word, IsLetter);
  };
  const Segments segments = SegmentsOf(path);
  bool is_on_list = true;
  for (std::size_t at = 0; at < segments.size(); ++at) {
    is_on_list = is_on_list && at < own.size() && FitsTemplate(segments[at], own[at]);
    const bool is_place = at > 0 && HasOnlyWords(segments[at - 1], kPlaceWords);
    if (!is_on_list && !is_place && !std::ranges::all_of(WordsBut(segments[at], known), has_digit))
      return false;
  }
  return true;
}

}  // namespace gtest_mr::internal::explore
