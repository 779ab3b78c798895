// Actions whose meaning is known: one that undoes another, a copy, what follows a soft delete, and
// a create of many at once.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

bool Undoes(const Operation& inverse, const std::string& its_verb, const Operation& action,
            const std::string& verb) {
  if (action.method == "DELETE") return false;
  if (inverse.method == "DELETE") return its_verb == verb && IsAmong(verb, term::kUndoableVerbs);
  return (its_verb == "un" + verb && IsAmong(verb, term::kUndoableVerbs)) ||
         IsAmong(verb + "=" + its_verb, term::kInverseVerbs);
}

// On one record, a purge is no bulk operation. The cleanup sends it only to a deleted one.
void TakeAsPurge(Resource& resource, const Operation& purge) {
  const bool needs_body = purge.body && purge.body->required;
  if (needs_body || !purge.unsupported.empty() ||
      (purge.exclusion && !purge.exclusion->is_for_bulk))
    return;
  Amend(&purge).exclusion.reset();
  resource.purge = &purge;
}

// Beside an action that takes a `new_folder_id`, an update may leave `folder_id` as it is.
void NoteMovedFields(Resource& resource, const Operation& action) {
  for (auto& [update, input] : resource.update_inputs) {
    for (Field& field : input.fields) {
      const auto names_it = [&](const Field& other) {
        return PlainName(other.name).ends_with(PlainName(field.name));
      };
      field.ConcludeIf(
          field.reference.is_strong() && std::ranges::any_of(action.input.fields, names_it),
          trait::kSetByAction, Source::kStructure);
    }
  }
}

void FindOnItem(Resource& resource, const Paths& paths) {
  std::vector<std::pair<const Operation*, std::string>> actions;
  for (const Operation* const operation : paths.On(resource.item_path)) {
    const Words words = WordsOf(AfterParameters(operation->path));
    const bool is_write = operation->method != "GET" && operation->method != "HEAD";
    if (operation->role == Role::kOther && is_write && words.size() == 1)
      actions.emplace_back(operation, words[0]);
  }
  for (const auto& [action, verb] : actions) {
    if (IsAmong(verb, term::kCopyingVerbs) && action->method == "POST") resource.copy = action;
    if (action != resource.copy) NoteMovedFields(resource, *action);
    if (IsAmong(verb, term::kPurge + term::kHardSwitches) && resource.remove != nullptr)
      TakeAsPurge(resource, *action);
    for (const auto& [inverse, its_verb] : actions) {
      if (Undoes(*inverse, its_verb, *action, verb) &&
          !IsIn(verb, resource.inverses, &Inverses::name))
        resource.inverses.push_back({verb, action, inverse});
    }
  }
  // Beside `archive`, `restore` undoes that.
  for (const auto& [action, verb] : actions) {
    if (IsAmong(verb, term::kUndeletingVerbs) &&
        !IsIn(action, resource.inverses, &Inverses::inverse))
      resource.restore = action;
  }
}

// Where the body has an array of what the create takes; or nothing.
std::optional<std::string> ItemsOfBulk(const Operation& bulk, const Resource& resource) {
  const Schema& body = Concrete(bulk.body->content.front().schema);
  const auto is_it = [&](const Schema& array) {
    return array.Is(Schema::kArray) &&
           SchemaKeys(Concrete(array.items)) == SchemaKeys(*resource.body.schema);
  };
  if (is_it(body)) return "";
  const auto* const items = FindIf(body.properties, [&](const Schema::Property& member) {
    return is_it(Concrete(member.schema));
  });
  const auto is_also_needed = [&](const Schema::Property& member) {
    return member.required && &member != items;
  };
  if (items == nullptr || std::ranges::any_of(body.properties, is_also_needed)) return std::nullopt;
  return PointerStep(items->name);
}

// Only an operation that can do nothing but create loses the exclusion that bulk operations have.
void FindBulkCreate(Resource& resource, const Operation& bulk) {
  const std::string ending = bulk.path.substr(resource.create->path.size());
  const bool takes_id = std::ranges::any_of(
      resource.body.fields, [](const Field& field) { return field.Is(trait::kOwnId); });
  const bool says_so = Says201(&bulk) || HasWord(ending + " " + bulk.summary, term::kCreatingVerbs);
  if (!HasOnlyWords(ending, term::kBulkCreatePaths) || takes_id || !says_so ||
      HasWord(ProseOf(bulk), term::kOtherBulkVerbs) || !bulk.unsupported.empty() ||
      (bulk.exclusion && !bulk.exclusion->is_for_bulk))
    return;
  if (const std::optional<std::string> items = ItemsOfBulk(bulk, resource)) {
    Amend(&bulk).exclusion.reset();
    resource.bulk_create = &bulk;
    resource.bulk_items = *items;
  }
}

}  // namespace

void FindKnownActions(Domain& domain, const Paths& paths) {
  Index<Operation> posts_by_collection;
  for (const Operation& post : domain.operations) {
    if (post.method == "POST" && post.role == Role::kOther && post.body)
      posts_by_collection.Add(post, {post.path.substr(0, post.path.find_last_of("/:"))});
  }
  for (Resource& resource : domain.resources) {
    if (resource.create == nullptr || resource.read == nullptr) continue;
    FindOnItem(resource, paths);
    const std::string& path = resource.create->path;
    if (resource.label == nullptr || resource.create->exclusion ||
        !resource.body.envelope.empty() || resource.create->written != nullptr)
      continue;
    for (const Operation* const post :
         posts_by_collection.All({path.ends_with('/') ? path.substr(0, path.size() - 1) : path}))
      FindBulkCreate(resource, *post);
  }
}

}  // namespace gtest_mr::internal::explore
