#include "explore/analyst/page_links.h"

#include <algorithm>

#include "explore/domain/values.h"
#include "gtest_mr/http/url.h"
#include "gtest_mr/support/text.h"
#include "service/paths.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {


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
  const Terms known = term::kPagePlaces + term::kOtherPageWords +
                            Joined(WordsOf(list_template), " ");
  const auto has_digit = [](const std::string& word) {
    return !std::ranges::all_of(word, IsLetter);
  };
  const Segments segments = SegmentsOf(path);
  bool is_on_list = true;
  for (std::size_t at = 0; at < segments.size(); ++at) {
    is_on_list = is_on_list && at < own.size() && FitsTemplate(segments[at], own[at]);
    const bool is_place = at > 0 && HasOnlyWords(segments[at - 1], term::kPagePlaces);
    if (!is_on_list && !is_place && !std::ranges::all_of(WordsBut(segments[at], known), has_digit))
      return false;
  }
  return true;
}

}  // namespace gtest_mr::internal::explore
