#include "service/paths.h"

#include <algorithm>

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

bool IsPluralOf(const std::string& plural, const std::string& noun) {
  return plural == noun + "s" || plural == noun + "es" ||
         (noun.ends_with('y') && plural == noun.substr(0, noun.size() - 1) + "ies");
}

}  // namespace

Segments SegmentsOf(std::string_view path) { return SplitAtEach(path, '/'); }

std::size_t SharedSegments(const Segments& a, const Segments& b) {
  const auto same = [](std::string_view left, std::string_view right) {
    return left == right || (IsTemplated(left) && IsTemplated(right));
  };
  return static_cast<std::size_t>(std::ranges::mismatch(a, b, same).in1 - a.begin());
}

std::string PlainName(std::string_view name) {
  std::string plain = Lowercase(name);
  std::erase_if(plain, [](char byte) { return byte == '_' || byte == '-'; });
  return plain;
}

bool IsSameNoun(std::string_view a, std::string_view b) {
  const std::string first = PlainName(a);
  const std::string second = PlainName(b);
  return !first.empty() && !second.empty() &&
         (first == second || IsPluralOf(first, second) || IsPluralOf(second, first));
}

std::string_view NounOf(std::string_view path_template) {
  std::string_view noun;
  for (const std::string_view segment : SegmentsOf(path_template)) {
    if (!IsTemplated(segment)) noun = segment;
  }
  return noun;
}

bool IsBelow(std::string_view path, std::string_view parent) {
  return IsAtOrBelow(path, parent) && SegmentsOf(path).size() > SegmentsOf(parent).size();
}

bool IsAtOrBelow(std::string_view path, std::string_view start) {
  const Segments own = SegmentsOf(path);
  const Segments above = SegmentsOf(start);
  return own.size() >= above.size() && std::equal(above.begin(), above.end(), own.begin());
}

bool FitsTemplate(std::string_view path, std::string_view path_template) {
  return std::ranges::equal(SegmentsOf(path), SegmentsOf(path_template),
                            [](std::string_view segment, std::string_view pattern) {
                              return IsTemplated(pattern) || segment == pattern;
                            });
}

const openapi::Operation* OperationAt(const openapi::Document& document, std::string_view method,
                                      std::string_view path) {
  const auto parameters = [](const openapi::Operation& operation) {
    return std::ranges::count(operation.path, '{');
  };
  const openapi::Operation* best = nullptr;
  for (const openapi::Operation& operation : document.operations) {
    if (operation.method != method || !FitsTemplate(path, operation.path)) continue;
    if (best == nullptr || parameters(operation) < parameters(*best)) best = &operation;
  }
  return best;
}

openapi::Operation UndocumentedOperation(std::string_view method_and_path, const Json& parameters) {
  static const Schema anything;
  const std::size_t space = method_and_path.find(' ');
  openapi::Operation operation{
      .method = std::string(method_and_path.substr(0, space)),
      .path = std::string(method_and_path.substr(space + 1)),
      .body = openapi::Body{.content = {{.media_type = "application/json", .schema = &anything}}}};
  for (const std::string& name : ParametersOf(operation.path)) {
    operation.parameters.push_back({.name = name,
                                    .in = openapi::In::kPath,
                                    .required = true,
                                    .schema = &anything,
                                    .encoding = {openapi::Style::kSimple, false}});
  }
  if (!parameters.IsObject()) return operation;
  for (const auto& member : parameters.Members()) {
    if (operation.FindParameter(member.key) != nullptr) continue;
    operation.parameters.push_back({.name = member.key, .schema = &anything});
  }
  return operation;
}

std::string OutlineOf(std::string_view path) {
  std::string outline;
  for (const std::string_view segment : SegmentsOf(path)) {
    outline += '/';
    outline += IsWholeParameter(segment) ? "{}" : segment;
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

}  // namespace gtest_mr::internal
