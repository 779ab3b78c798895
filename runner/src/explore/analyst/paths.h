// Finds an operation by its path, and reads what a path says.
#pragma once

#include "explore/domain/operation.h"

namespace gtest_mr::internal::explore {

// The operations by the outline of their path, then by method.
class Paths {
 public:
  explicit Paths(const Description& description);

  // Null if there is none.
  const Operation* Find(const std::string& method, std::string_view path) const;
  bool Has(std::string_view path) const { return operations_.contains(OutlineOf(path)); }

 private:
  std::map<std::string, std::map<std::string, const Operation*>> operations_;
};

// "/repos/{owner}/{repo}/issues" gives "repos.issues".
std::string SubjectOf(std::string_view path);
// The same with a leading "api", which tells no relation from another.
std::string LiteralsOf(std::string_view path);
bool EndsInParameter(std::string_view path);
// Whether it lists instances, though it is a POST.
bool IsSearchByPost(const Operation& operation);

// A GET or HEAD that says it changes something, and so counts as a write.
bool IsActingRead(const Operation& operation);

}  // namespace gtest_mr::internal::explore
