// What ties an instance to its parents, and what the document promises of both ends.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

void ReadFate(Link& link) {
  if (link.parent->remove == nullptr) return;
  // "Delete dashboard app" says which app it is, and nothing of dashboards.
  const auto names_child = [&](const std::string& sentence) {
    return Mentions(sentence, link.child->noun) &&
           !Mentions(sentence, link.child->noun + " " + link.parent->noun);
  };
  const std::string said = SentenceIf(
      link.parent->remove->description + "\n\n" + link.parent->remove->summary, names_child);
  // "A project that has tasks cannot be deleted" is hedged, and "only if it has none" is limited.
  if (IsHedged(said) || HasWord(said, term::kFormulaConditions + term::kOnly)) return;
  if (HasWord(said, term::kOutliving)) {
    link.Conclude(trait::kOutlivesParent, Source::kProse, said);
  } else if (HasWord(said, term::kCascading) && !SaysAny(said, term::kRemovedFrom)) {
    link.Conclude(trait::kCascades, Source::kProse, said);
  }
}

void ReadNeed(Link& link) {
  if (link.field == nullptr) return;
  std::string said = SentenceSaying(link.field->description, term::kMustExist);
  std::string prose = ProseOf(*link.child->create);
  for (const openapi::Response& response : link.child->create->responses)
    prose += "\n\n" + response.description;
  if (said.empty()) {
    said = SentenceIf(prose, [&](const std::string& sentence) {
      return SaysAny(sentence, term::kMustExist) && Mentions(sentence, link.parent->noun);
    });
  }
  if (!said.empty()) link.Conclude(trait::kParentMustExist, Source::kProse, said);
}

void AddLink(Resource& child, const Resource& parent, const Field* field,
             const Index<List>& lists_by_resource) {
  if (parent.create == nullptr || parent.read == nullptr) return;
  Link link{{}, &child, &parent, field};
  const Field* const counter = FindIf(parent.entity.fields, [&](const Field& each) {
    return each.IsNumber() && HasWord(each.name, term::kCounters) &&
           StemBut(each.name, term::kCounters + term::kOf) == StemOf(child.noun);
  });
  if (counter != nullptr) link.counter = counter->name;
  for (const List* const list : lists_by_resource.All({child.name})) {
    if (list->holder == &parent && (link.is_in_path() || list->link_field == field->name))
      link.lists.push_back(list);
  }
  ReadFate(link);
  ReadNeed(link);
  child.links.push_back(std::move(link));
}

}  // namespace

void FindLinks(Domain& domain) {
  Index<List> lists_by_resource;
  for (const List& list : domain.lists) {
    if (list.resource != nullptr) lists_by_resource.Add(list, {list.resource->name});
  }
  for (Resource& child : domain.resources) {
    if (child.create == nullptr || !child.is_stored || child.Shower() == nullptr) continue;
    const Field* names_parent = nullptr;
    for (const Field& field : child.body.fields) {
      const Resource* const kind = field.reference.resource;
      if (kind == nullptr || field.reference.is_weak || field.IsList() || !field.IsClients())
        continue;
      if (kind == child.parent && field.Is(trait::kNamedAfterKind)) names_parent = &field;
      if (!child.IsBelow(*kind)) AddLink(child, *kind, &field, lists_by_resource);
    }
    if (child.parent != nullptr) AddLink(child, *child.parent, names_parent, lists_by_resource);
  }
}

}  // namespace gtest_mr::internal::explore
