#include "explore/analyst/paths.h"

#include "explore/analyst/shapes.h"
#include "service/acting_reads.h"

namespace gtest_mr::internal::explore {

Paths::Paths(const Description& description) {
  for (const Operation& operation : description.operations) {
    operations_[OutlineOf(operation.path)].emplace(operation.method, &operation);
  }
}

const Operation* Paths::Find(const std::string& method, std::string_view path) const {
  const auto methods = operations_.find(OutlineOf(path));
  if (methods == operations_.end() || !methods->second.contains(method)) return nullptr;
  return methods->second.at(method);
}

std::string SubjectOf(std::string_view path) {
  const std::string literals = LiteralsOf(path);
  return literals.starts_with("api.") ? literals.substr(4) : literals;
}

std::string LiteralsOf(std::string_view path) {
  Words nouns;
  for (const std::string_view segment : SegmentsOf(path)) {
    if (!IsTemplated(segment)) nouns.emplace_back(segment);
  }
  return nouns.empty() ? "root" : Joined(nouns, ".");
}

bool EndsInParameter(std::string_view path) { return OutlineOf(path).ends_with("/{}"); }

bool IsActingRead(const Operation& operation) {
  return (operation.method == "GET" || operation.method == "HEAD") && SaysItActs(operation);
}

bool IsSearchByPost(const Operation& operation) {
  if (operation.method != "POST" || !ItemsPointer(operation, "")) return false;
  const Segments segments = SegmentsOf(operation.path);
  // "/searches" is where searches are saved.
  const Words last = WordsOf(segments.empty() ? "" : segments.back());
  const Words summary = WordsOf(operation.summary);
  const bool is_named = !last.empty() && IsAmong(last.back(), term::kSearchPaths);
  const bool is_said = !summary.empty() && IsAmong(Singular(summary[0]), term::kSearchSummaries);
  const Term writes = term::kWritingVerbs;
  return (is_named || is_said) && !HasWord(operation.summary + " " + Joined(last, " "), writes);
}

}  // namespace gtest_mr::internal::explore
