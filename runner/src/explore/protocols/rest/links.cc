#include "explore/protocols/rest/links.h"

#include "gtest_mr/http/url.h"

namespace gtest_mr::internal::explore {
namespace {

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

std::string LinkBelowBase(const openapi::Document& document, std::string_view base_url,
                          std::string_view own_path, const Record& page, const std::string& link) {
  const std::optional<Url> url =
      Url{page.exchange.origin, page.exchange.request.target}.Resolve(link);
  if (!url) return "";
  const std::string whole(PathOf(url->target));
  const std::string query = url->target.substr(whole.size());
  std::string base = Url::Parse(base_url).value_or(Url()).target;
  while (base.ends_with('/')) base.pop_back();
  const std::string own = WithoutBase(own_path, base);

  const std::string likeliest = WithoutBase(WithoutBase(whole, base), document.BasePath());
  // It may be relative to the base URL, or have the prefix of a proxy.
  std::vector<std::string> readings = {"/" + std::string(PathOf(link)), likeliest, whole};
  if (link.find(':') < link.find('?') || link.starts_with('/') || link.starts_with('.'))
    readings.erase(readings.begin());
  const bool is_documented = OperationAt(document, "GET", likeliest) != nullptr;
  for (const std::string& tail : is_documented ? Words() : TailsOf(whole)) readings.push_back(tail);
  const auto near = std::ranges::find_if(
      readings, [&](const std::string& path) { return IsAtOrBelow(path, own); });
  const std::string& path = near == readings.end() ? likeliest : *near;
  if (SegmentsOf(path) != SegmentsOf(own)) return path + query;
  return query.empty() ? "?" : query;
}

}  // namespace gtest_mr::internal::explore
