#include "explore/executor/link_guard.h"

#include "explore/analyst/paths.h"
#include "gtest_mr/http/url.h"

namespace gtest_mr::internal::explore {
namespace {

Undecided NotFollowed(const std::string& path, const std::string& why,
                      const Remedy& cure = remedy::kDescribePage) {
  return {Cause::kEnvironment,
          "the link to the next page, " + BriefText(path) + ", is not followed, since " + why,
          cure};
}

// A service might resolve these to a path other than the one that is checked.
bool HasDetour(std::string_view path) {
  const std::string plain = PercentDecoded(path);
  return !path.starts_with('/') || plain.starts_with("//") ||
         plain.find_first_of("\\%") != std::string::npos ||
         std::ranges::any_of(SegmentsOf(plain), [](std::string_view segment) {
           return segment == "." || segment.starts_with("..");
         });
}

bool IsExcludedPath(const Settings& settings, const std::string& path) {
  const auto globs = settings.exclude.find("path");
  return globs != settings.exclude.end() &&
         std::ranges::any_of(globs->second,
                             [&](const std::string& glob) { return FitsGlob(path, glob); });
}

// Of all methods, those with the most literal path; "/{id}" and "/{id}:cancel" fit alike.
std::vector<const Operation*> OperationsAt(const Domain& domain, const std::string& path) {
  const auto parameters = [](const Operation* operation) {
    return std::ranges::count(operation->path, '{');
  };
  std::vector<const Operation*> fitting;
  for (const Operation& operation : domain.operations) {
    if (FitsTemplate(path, operation.path)) fitting.push_back(&operation);
  }
  if (fitting.empty()) return fitting;
  const auto fewest = parameters(std::ranges::min(fitting, {}, parameters));
  std::erase_if(fitting, [&](const Operation* each) { return parameters(each) > fewest; });
  return fitting;
}

// The method by which the path is read.
std::string RequireRead(const Domain& domain, const Settings& settings, const Operation& list,
                        const std::string& path) {
  if (IsExcludedPath(settings, path)) throw NotFollowed(path, "--exclude-path leaves it out");
  std::vector<const Operation*> serving = OperationsAt(domain, path);
  if (serving.empty()) {
    if (!NamesOnlyPage(path, list.path)) throw NotFollowed(path, "nothing says that it only reads");
    return "GET";
  }
  std::string method = IsIn(list.method, serving, &Operation::method) ? list.method : "GET";
  std::erase_if(serving, [&](const Operation* each) { return each->method != method; });
  if (serving.empty()) throw NotFollowed(path, "the document has no GET for it");
  for (const Operation* const operation : serving) {
    if (!operation->only_reads()) throw NotFollowed(path, operation->Name() + " is no plain read");
    if (const std::optional<Exclusion>& exclusion = operation->exclusion)
      throw NotFollowed(path, "it needs " + operation->Name() + ", but " + exclusion->why,
                        exclusion->remedy);
  }
  return method;
}

}  // namespace

bool CheckLink(const Domain& domain, const Settings& settings, const Call& call) {
  const std::string_view path = PathOf(call.link);
  if (path.empty()) return false;
  if (HasDetour(path)) throw NotFollowed(std::string(path), "its path is not plain");
  return RequireRead(domain, settings, *call.operation, PercentDecoded(path)) == "GET";
}

}  // namespace gtest_mr::internal::explore
