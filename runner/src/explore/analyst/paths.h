// Finds an operation by its path, and reads what a path says.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

class Paths {
 public:
  explicit Paths(const Description& description);

  // Null if there is none.
  const Operation* Find(const std::string& method, std::string_view path) const;
  bool Has(std::string_view path) const { return by_outline_.Count(OutlineOf(path)) > 0; }
  // Those that lead through the path, and have no further parameter.
  std::vector<const Operation*> On(std::string_view path) const;

 private:
  Index<Operation> by_outline_;
  Index<Operation> by_route_;  // each that they lead through, with their number of parameters
};

// "/repos/{owner}/{repo}/issues" gives "repos.issues".
std::string SubjectOf(std::string_view path);
// The same with a leading "api", which tells no relation from another.
std::string LiteralsOf(std::string_view path);
std::string LastSegmentOf(std::string_view path);
bool EndsInParameter(std::string_view path);
// Whether it has a reply of its own for "Created". Null has none.
bool Says201(const Operation* write);
// Whether it lists instances, though it is a POST.
bool IsSearchByPost(const Operation& operation);

// A GET or HEAD that says it changes something, and so counts as a write.
bool IsActingRead(const Operation& operation);
// Whether a link to a path that the document lacks names a place in the list, and nothing else.
bool NamesOnlyPage(std::string_view path, std::string_view list_template);

}  // namespace gtest_mr::internal::explore
