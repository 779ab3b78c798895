// A tree of files or nodes has one path for them all, such as "/files/{path}". The nodes right
// below its root, whose own path is empty, become a collection like any other.
#include "explore/analyst/paths.h"
#include "explore/analyst/shapes.h"
#include "explore/analyst/styles.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

bool IsOnTree(const Paths& paths, const Operation& operation) {
  return EndsInParameter(operation.path) &&
         EndsWithWord(ParametersOf(operation.path).back(), term::kTreePaths) &&
         !paths.Has(WithoutLastSegment(operation.path));
}

void MoveToRoot(Operation& operation, const std::string& collection) {
  const std::string place = ParametersOf(operation.path).back();
  Recast(operation, operation.method, collection);
  ErasePathParameter(operation, place);
}

// On the root, a POST that updates its node would change what is not the run's own.
bool AddsNamedChild(const Paths& paths, const Operation& post) {
  const auto is_name = [&](const Field& field) {
    return IsOwnIdName(field.name, NounOf(post.path)) || IsAmong(field.name, term::kOwnNames);
  };
  const bool is_no_update = Says201(&post) || paths.Find("PUT", post.path) != nullptr ||
                            paths.Find("PATCH", post.path) != nullptr;
  return is_no_update && std::ranges::any_of(BodyShape(post, "").fields, is_name);
}

// The first read on a tree beside it that lists such nodes; or null.
Operation* ListOfChildren(const std::vector<Operation*>& on_trees, const Operation& read) {
  const Shape node = EntityShape(ReplySchema(read), "");
  const auto found = std::ranges::find_if(on_trees, [&](const Operation* list) {
    const std::optional<std::string> items = ItemsPointer(*list, "");
    return list != &read && list->method == "GET" && list->written == nullptr && items &&
           ParametersOf(list->path) == ParametersOf(read.path) &&
           IsSameSchema(node,
                        EntityShape(Concrete(SchemaAt(ReplySchema(*list), *items)).items, ""));
  });
  return found == on_trees.end() ? nullptr : *found;
}

}  // namespace

void RecastTrees(Description& description) {
  const Paths paths(description);
  std::vector<Operation*> on_trees;
  for (Operation& operation : description.operations) {
    if (IsOnTree(paths, operation)) on_trees.push_back(&operation);
  }
  for (Operation* const read : on_trees) {
    if (read->method != "GET" || paths.Find("DELETE", read->path) == nullptr) continue;
    const std::string collection = WithoutLastSegment(read->path);
    if (Operation* const list = ListOfChildren(on_trees, *read)) {
      MoveToRoot(*list, collection);
    } else {
      read->Conclude(trait::kReadsTree, Source::kName);
    }
    for (Operation* const post : on_trees) {
      if (post->method != "POST" || post->path != read->path) continue;
      // A PUT that creates leaves no doubt of the new node's name.
      if (Says201(paths.Find("PUT", read->path))) {
        post->Conclude(trait::kAddsChild, Source::kStructure);
      } else if (AddsNamedChild(paths, *post)) {
        MoveToRoot(*post, collection);
      }
    }
  }
}

}  // namespace gtest_mr::internal::explore
