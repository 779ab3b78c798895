// Which operations list instances, and which new instances should show in them.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

void AddListParameters(List& list, const Field& field, const std::string& pointer, bool in_body,
                       int depth) {
  if (field.schema->properties.empty() || depth == 2) {
    list.parameters.push_back({field, pointer, in_body});
    return;
  }
  for (Field inner : FieldsOf(*field.schema)) {
    const std::string inner_pointer = pointer + PointerStep(inner.name);
    if (!field.name.empty()) inner.name = field.name + "." + inner.name;
    inner.required = inner.required && field.required;
    AddListParameters(list, inner, inner_pointer, in_body, depth + 1);
  }
}

void FindListParameters(List& list) {
  const Operation& operation = *list.operation;
  for (const Field& field : QueryShape(operation).fields) {
    AddListParameters(list, field, PointerStep(field.name), /*in_body=*/false, 1);
  }
  if (operation.method != "POST" || !operation.body) return;
  const Field body = FieldFrom("", operation.body->content.front().schema, /*required=*/true);
  if (!body.schema->properties.empty()) AddListParameters(list, body, "", /*in_body=*/true, 0);
}

// The field by which a new instance names the holder; or empty.
std::string LinkField(const Domain& domain, const Resource& resource, const Resource& holder) {
  for (const Field& field : resource.body.fields) {
    const Reference reference = ReferenceOf(domain, &resource, field);
    if (reference.resource == &holder && !reference.is_weak) return field.name;
  }
  return "";
}

// 0 if new instances of the resource need not show in the list.
int Affinity(const Domain& domain, const Paths& paths, const List& list, const Resource& resource) {
  if (resource.create == nullptr || !resource.is_stored) return 0;
  const std::string& path = list.path;
  const Operation* const post = paths.Find("POST", path);
  const bool is_above_it = OutlineOf(path) + "/{}" == resource.Kind();
  if (post == resource.create) return 4;
  const bool has_own_add = post != nullptr && post != list.operation;
  if (has_own_add || (!is_above_it && paths.Find("PUT", path + "/{}") != nullptr)) return 0;
  const bool is_same_kind = StemOf(list.noun) == StemOf(resource.noun) &&
                            (IsSameSchema(list.item, resource.entity) || list.item.fields.empty());
  const bool is_sibling =
      OutlineOf(WithoutLastSegment(path)) == OutlineOf(WithoutLastSegment(resource.create->path)) &&
      StemOf(list.noun) == StemOf(NounOf(resource.item_path));
  const bool is_its_search =
      OutlineOf(WithoutLastSegment(path)) == OutlineOf(resource.create->path) &&
      IsAmong(NounOf(path), term::kSearchingVerbs);
  if (is_above_it || is_sibling || is_its_search) return 3;
  if (!is_same_kind) return 0;
  if (list.holder == nullptr) return resource.parent == nullptr ? 2 : 1;
  return resource.IsBelow(*list.holder) || !LinkField(domain, resource, *list.holder).empty() ? 2
                                                                                              : 0;
}

void FindItsResource(Domain& domain, const Paths& paths, List& list, const Settings& settings) {
  Resource* best = nullptr;
  int best_score = 0;
  for (Resource& resource : domain.resources) {
    int score = Affinity(domain, paths, list, resource);
    if (resource.create == nullptr && OutlineOf(list.path) + "/{}" == resource.Kind()) score = 3;
    for (const Observation& observation : settings.observations) {
      if (domain.FindOperation(observation.after) == resource.create &&
          domain.FindOperation(observation.call) == list.operation) {
        score = 5;
      }
    }
    if (score > best_score) std::tie(best, best_score) = std::pair(&resource, score);
  }
  if (best == nullptr) return;
  list.resource = best;
  if (list.holder != nullptr && !best->IsBelow(*list.holder)) {
    list.link_field = LinkField(domain, *best, *list.holder);
  }
  if (best_score >= 4 || (best_score == 3 && best->home == nullptr)) best->home = &list;
}

void FindScope(const Domain& domain, List& list) {
  if (list.holder != nullptr || list.resource == nullptr) return;
  for (const ListParameter& parameter : list.parameters) {
    const Reference named = ReferenceOf(domain, list.resource, parameter);
    if (parameter.in_body || parameter.clause || parameter.IsList() || named.resource == nullptr ||
        named.is_weak)
      continue;
    const std::string field = LinkField(domain, *list.resource, *named.resource);
    if (!field.empty() && !list.resource->body.Find(field)->IsList() &&
        (list.scope == nullptr || parameter.required))
      std::tie(list.scope, list.scope_field) = std::pair(&parameter, field);
  }
}

// "/teams/{id}:addMember" and "/teams/{id}/relationships/members/{user}" are both about members.
std::string NounBelow(const Resource& holder, const Operation& write) {
  const Segments segments = SegmentsOf(write.path);
  std::string words;
  for (std::size_t at = SegmentsOf(holder.item_path).size() - 1; at < segments.size(); ++at)
    words += " " + AfterParameters(segments[at]);
  return Joined(WordsBut(words, term::kAddingPathWords), " ");
}

// Where a reply of the holder has an array of those; or nothing.
std::optional<std::string> ArrayIn(const Resource& holder, const std::string& noun) {
  const Shape& entity = holder.entity;
  for (const char* const place : {"", "/attributes", "/relationships"}) {
    for (const Field& field : FieldsOf(Concrete(SchemaAt(entity.schema, place)))) {
      const bool is_linkage = Concrete(SchemaAt(field.schema, "/data")).Is(Schema::kArray);
      const bool is_excerpt = SaysAny(field.description, term::kExcerptsOfLists);
      if ((field.IsList() || is_linkage) && !is_excerpt &&
          StemBut(field.name, term::kId) == StemOf(noun))
        return entity.envelope + place + PointerStep(field.name) + (is_linkage ? "/data" : "");
    }
  }
  return std::nullopt;
}

// What is added below an instance may show only in that instance.
void FindInnerLists(Domain& domain, const Paths& paths, const Settings& settings) {
  for (const Operation& write : domain.operations) {
    if (!IsAmong(write.method, "POST PUT")) continue;
    const std::string path =
        EndsInParameter(write.path) ? WithoutLastSegment(write.path) : write.path;
    const Resource* const holder = domain.HolderOf(path);
    if (holder == nullptr || holder->read == nullptr) continue;
    const std::string noun = NounBelow(*holder, write);
    const bool is_listed = std::ranges::any_of(domain.lists, [&](const List& list) {
      return list.holder == holder && StemOf(list.noun) == StemOf(noun);
    });
    const std::optional<std::string> items =
        noun.empty() || is_listed ? std::nullopt : ArrayIn(*holder, noun);
    const std::string name = holder->name + "." + Joined(WordsOf(noun), "-");
    if (!items || domain.FindList(name) != nullptr) continue;
    List& list = domain.lists.emplace_back();
    list.name = name;
    list.noun = noun;
    list.operation = holder->read;
    list.path = path;
    list.holder = holder;
    list.items = *items;
    list.item = EntityShape(Concrete(SchemaAt(holder->entity.root, *items)).items, noun);
    FindItsResource(domain, paths, list, settings);
  }
}

bool MayBeList(const Domain& domain, const Paths& paths, const Operation& operation) {
  if (IsSearchByPost(operation)) return true;
  if (operation.method != "GET" || &operation == domain.who_am_i ||
      domain.CreatedBy(operation) != nullptr)
    return false;
  const std::optional<std::string> items = ItemsPointer(operation, NounOf(operation.path));
  if (EndsInParameter(operation.path))
    return items == "" &&
           domain.HolderOf(operation.path) == domain.HolderOf(WithoutLastSegment(operation.path));
  const Operation* const post = paths.Find("POST", operation.path);
  const bool is_undescribed = Concrete(ReplySchema(operation)).properties.empty();
  return items || (is_undescribed && post != nullptr && domain.CreatedBy(*post) != nullptr);
}

}  // namespace

void FindLists(Domain& domain, const Paths& paths, const Settings& settings) {
  for (const Operation& operation : domain.operations) {
    if (!MayBeList(domain, paths, operation)) continue;
    std::string name = SubjectOf(operation.path);
    if (domain.FindList(name) != nullptr) name += operation.method == "POST" ? ".post" : ".by";
    while (domain.FindList(name) != nullptr) name += ".item";
    List& list = domain.lists.emplace_back();
    list.name = name;
    list.operation = &operation;
    list.path = operation.path;
    list.noun = NounOf(operation.path);
    if (IsAmong(list.noun, term::kSearchingVerbs))
      list.noun = NounOf(WithoutLastSegment(operation.path));
    list.holder = domain.HolderOf(operation.path);
    list.items = ItemsPointer(operation, list.noun).value_or("");
    list.envelope = ReplySchema(operation);
    list.item = EntityShape(Concrete(SchemaAt(list.envelope, list.items)).items, list.noun);
    const std::vector<std::string> parameters = ParametersOf(operation.path);
    if (list.holder == nullptr && parameters.size() == 1 &&
        IsUserParameter(domain, operation.path, parameters[0])) {
      list.user_parameter = parameters[0];
    }
    FindItsResource(domain, paths, list, settings);

    // What an undescribed item has, the run itself writes.
    Shape item = list.item;
    if (list.resource != nullptr && item.is_open) {
      for (const Shape* const known : {&list.resource->entity, &list.resource->body}) {
        for (const Field& field : known->fields) {
          if (item.Find(field.name) == nullptr) item.fields.push_back(field);
        }
      }
    }
    FindListParameters(list);
    FindPaging(list);
    FindSorts(list, item);
    FindFilters(list, item);
    FindScope(domain, list);
  }
  FindInnerLists(domain, paths, settings);
}

}  // namespace gtest_mr::internal::explore
