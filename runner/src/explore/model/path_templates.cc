#include "explore/model/path_templates.h"

#include <algorithm>

#include "rest/paths.h"

namespace gtest_mr::internal::explore {
namespace {

std::size_t SharedSegments(const Segments& a, const Segments& b) {
  const auto same = [](std::string_view left, std::string_view right) {
    return left == right || (IsTemplated(left) && IsTemplated(right));
  };
  return static_cast<std::size_t>(std::ranges::mismatch(a, b, same).in1 - a.begin());
}

}  // namespace

std::string OutlineOf(std::string_view path) {
  std::string outline;
  for (const std::string_view segment : SegmentsOf(path)) {
    outline += '/';
    const bool is_bare = segment.starts_with('{') && segment.find('}') == segment.size() - 1;
    outline += is_bare ? "{}" : segment;
  }
  return outline;
}

bool LeadsThrough(std::string_view path, std::string_view start) {
  const Segments wanted = SegmentsOf(start);
  return SharedSegments(SegmentsOf(path), wanted) == wanted.size();
}

std::vector<std::string> ParametersOf(std::string_view path) {
  std::vector<std::string> names;
  for (std::size_t open = path.find('{'); open != std::string_view::npos;
       open = path.find('{', open + 1)) {
    names.emplace_back(path.substr(open + 1, path.find('}', open) - open - 1));
  }
  return names;
}

std::size_t SharedParameters(std::string_view a, std::string_view b) {
  const Segments segments = SegmentsOf(a);
  std::size_t count = 0;
  for (std::size_t at = SharedSegments(segments, SegmentsOf(b)); at-- > 0;) {
    count += static_cast<std::size_t>(std::ranges::count(segments[at], '{'));
  }
  return count;
}

std::string WithoutLastSegment(std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  const std::size_t slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "" : path.substr(0, slash));
}

std::string AfterParameters(std::string_view path) {
  return std::string(path.substr(path.rfind('}') + 1));
}

}  // namespace gtest_mr::internal::explore
