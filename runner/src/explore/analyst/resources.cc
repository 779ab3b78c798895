// Which operations create instances, and where those instances are then read, changed and deleted.
#include "explore/analyst/passes.h"
#include "explore/analyst/server_fields.h"
#include "gtest_mr/support/error.h"

namespace gtest_mr::internal::explore {
namespace {

std::string InstanceNoun(std::string_view path) {
  const std::string_view noun = NounOf(path);
  const bool is_verb = IsAmong(noun, term::kCreatingVerbs);
  return std::string(is_verb ? NounOf(WithoutLastSegment(path)) : noun);
}

const Operation* LinkedRead(const Domain& domain, const Operation& create) {
  const openapi::Response* const response = create.SuccessResponse();
  if (response == nullptr) return nullptr;
  const Shape made = EntityShape(ReplySchema(create), "");
  for (const openapi::Link& link : response->links) {
    const Operation* const target = domain.FindOperation(link.operation);
    if (target == nullptr || target->method != "GET" || !EndsInParameter(target->path)) continue;
    const bool is_same_kind = IsSameSchema(made, EntityShape(ReplySchema(*target), "")) ||
                              StemOf(NounOf(target->path)) == StemOf(NounOf(create.path));
    if (is_same_kind) return target;
  }
  return nullptr;
}

// A read elsewhere that gives the same kind of instance.
const Operation* DistantRead(const Domain& domain, const Paths& paths, const Operation& create) {
  const std::string noun = InstanceNoun(create.path);
  const Shape made = EntityShape(ReplySchema(create), noun);
  const bool makes_instances =
      IsAmong(NounOf(create.path), term::kCreatingVerbs) ||
      (paths.Find("GET", create.path) != nullptr && Singular(noun) != noun);
  const Operation* best = nullptr;
  std::size_t best_score = 0;
  for (const Operation& read : domain.operations) {
    if (read.method != "GET" || !EndsInParameter(read.path)) continue;
    const bool has_noun = StemOf(NounOf(read.path)) == StemOf(noun);
    if ((!has_noun && !makes_instances) || LeadsThrough(create.path, read.path)) continue;
    const bool has_schema = IsSameSchema(made, EntityShape(ReplySchema(read), noun));
    const bool is_sibling = OutlineOf(WithoutLastSegment(WithoutLastSegment(read.path))) ==
                            OutlineOf(WithoutLastSegment(create.path));
    const bool is_near =
        LeadsThrough(create.path, WithoutLastSegment(WithoutLastSegment(read.path)));
    if (has_noun ? !has_schema && !is_sibling : !has_schema || !is_near) continue;
    const std::size_t score = 1 + (paths.Find("DELETE", read.path) != nullptr ? 400U : 0U) +
                              (has_noun ? 200U : 0U) +
                              20 * SharedParameters(read.path, create.path) +
                              (10 - std::min<std::size_t>(SegmentsOf(read.path).size(), 10));
    if (score > best_score) std::tie(best, best_score) = std::pair(&read, score);
  }
  return best;
}

std::string ItemPathOf(const Domain& domain, const Paths& paths, const Operation& create) {
  if (const Operation* const linked = LinkedRead(domain, create)) return linked->path;
  const std::string below = create.path + "/{}";
  if (const Operation* const read = paths.Find("GET", below)) {
    // "/statuses/{sha}" lists, and is no instance's address.
    if (ItemsPointer(*read, "") != "") return read->path;
  }
  if (const Operation* const read = DistantRead(domain, paths, create)) return read->path;
  const Operation* const other = paths.Find("DELETE", below);
  return other == nullptr ? "" : other->path;
}

bool TakesId(const Operation& operation, const Resource& resource) {
  const Shape body = BodyShape(operation, resource.noun);
  return std::ranges::any_of(
      body.fields, [&](const Field& field) { return IsOwnIdName(field.name, resource.noun); });
}

void FindUpdates(Resource& resource, const Paths& paths) {
  for (const char* const method : {"PATCH", "PUT", "POST"}) {
    const Operation* const update = paths.Find(method, resource.item_path);
    if (update != nullptr && update->body && !resource.item_path.empty()) {
      if (update != resource.create || update->method == "PUT") resource.updates.push_back(update);
      continue;
    }
    // Some take the id in the body.
    const Operation* const upsert =
        resource.create == nullptr ? nullptr : paths.Find(method, resource.create->path);
    if (upsert == nullptr || resource.read == nullptr || !TakesId(*upsert, resource)) continue;
    if (upsert != resource.create || HasWord(ProseOf(*upsert), term::kUpdate)) {
      resource.updates.push_back(upsert);
    }
  }
}

Resource Described(const Paths& paths, const Operation* create, const std::string& item_path) {
  Resource resource;
  const std::string& path = create == nullptr ? item_path : create->path;
  resource.name = SubjectOf(path);
  resource.noun = InstanceNoun(path);
  resource.create = create;
  resource.item_path = item_path;
  if (!item_path.empty()) {
    resource.read = paths.Find("GET", item_path);
    resource.remove = paths.Find("DELETE", item_path);
  }
  FindUpdates(resource, paths);
  if (create != nullptr)
    resource.body =
        create->method == "GET" ? QueryShape(*create) : BodyShape(*create, resource.noun);
  const Schema* entity = resource.read == nullptr ? nullptr : ReplySchema(*resource.read);
  if (const Operation* const list = paths.Find("GET", path);
      entity == nullptr && list != nullptr && list != create) {
    const std::optional<std::string> items = ItemsPointer(*list, resource.noun);
    if (items) entity = Concrete(SchemaAt(ReplySchema(*list), *items)).items;
  }
  if (entity == nullptr && create != nullptr) entity = ReplySchema(*create);
  resource.entity = EntityShape(entity, resource.noun);
  if (create != nullptr && create->method != "GET")
    MarkServerFields(resource.body, resource.entity, *create, /*is_update=*/false);
  ShareValues(resource.body, resource.entity);
  ShareValues(resource.entity, resource.body);
  for (const Field& field : resource.entity.fields) {
    const bool is_owner = HasOnlyWords(field.name, term::kOwnerFields) &&
                          !HasOnlyWords(field.name, term::kNotOwnerFields);
    if (is_owner && resource.owner_field.empty() && resource.body.Find(field.name) == nullptr) {
      resource.owner_field = field.name;
    }
  }
  return resource;
}

// The caller names the instance: PUT /buckets/{name}.
bool CreatesAtItsAddress(const Paths& paths, const Operation& operation) {
  if (!EndsInParameter(operation.path) || !operation.body) return false;
  const Operation* const post = paths.Find("POST", operation.path);
  const bool creates = operation.ResponseFor(201) != operation.ResponseFor(299) ||
                       HasWord(operation.summary, term::kCreate);
  const openapi::Parameter* const name =
      operation.FindParameter(ParametersOf(operation.path).back());
  return creates && &operation == (post != nullptr ? post : paths.Find("PUT", operation.path)) &&
         paths.Find("GET", operation.path) != nullptr && name != nullptr &&
         Concrete(name->schema).Allows(Schema::kString) && name->schema->format.empty();
}

bool IsCalculation(const Operation& operation) {
  const Segments segments = SegmentsOf(operation.path);
  const std::string_view last = segments.empty() ? "" : segments.back();
  return HasWord(AfterParameters(last), term::kCalculations);
}

std::optional<Resource> CreatedByPost(const Domain& domain, const Paths& paths,
                                      const Operation& post) {
  if (EndsInParameter(post.path) || IsSearchByPost(post)) return std::nullopt;
  const std::string item_path = ItemPathOf(domain, paths, post);
  const Operation* const at_item = paths.Find("POST", item_path);
  if (at_item != nullptr && CreatesAtItsAddress(paths, *at_item) &&
      HasWord(at_item->summary, term::kCreate))
    return std::nullopt;
  const Operation* const list = paths.Find("GET", post.path);
  const bool is_listed = list != nullptr && ItemsPointer(*list, NounOf(post.path)) && post.body;
  const bool is_calculation = post.body && IsCalculation(post);
  if (item_path.empty() && !is_listed && !is_calculation) return std::nullopt;
  Resource resource = Described(paths, &post, item_path);
  resource.is_stored = !item_path.empty() || is_listed;
  if (!resource.is_stored) resource.source = Source::kName;
  return resource;
}

const Operation& Observed(const Domain& domain, const std::string& name,
                          const Observation& observation) {
  try {
    return *domain.OperationFor(&domain.document.At(name));
  } catch (const Error& error) {
    throw Error(observation.place + ": " + error.what());
  }
}

void ApplyObservations(Domain& domain, const Paths& paths, const Settings& settings) {
  for (const Observation& observation : settings.observations) {
    const Operation& write = Observed(domain, observation.after, observation);
    const Operation& read = Observed(domain, observation.call, observation);
    if (write.method != "POST" || (read.method != "GET" && !IsSearchByPost(read))) {
      throw Error(observation.place + ": `after` must be a POST that creates, and `call` a read");
    }
    std::erase_if(domain.resources, [&](const Resource& resource) {
      return resource.create == &write && EndsInParameter(read.path);
    });
    if (domain.CreatedBy(write) != nullptr) continue;
    domain.resources.push_back(
        Described(paths, &write, EndsInParameter(read.path) ? read.path : ""));
    domain.resources.back().source = Source::kUser;
  }
}

}  // namespace

void FindResources(Domain& domain, const Paths& paths, const std::set<const Operation*>& no_creates,
                   const Settings& settings) {
  const auto add = [&](Resource resource) {
    // Unless users can be made, a path through one is about the caller.
    const bool can_be_made = resource.create != nullptr && !resource.create->exclusion.has_value();
    if (can_be_made || !IsUserNoun(domain, resource.noun))
      domain.resources.push_back(std::move(resource));
  };
  const auto is_taken = [&](const std::string& path) {
    return std::ranges::any_of(
        domain.resources, [&](const Resource& other) { return other.Kind() == OutlineOf(path); });
  };
  for (const Operation& operation : domain.operations) {
    if (operation.method != "POST" || no_creates.contains(&operation)) continue;
    if (auto resource = CreatedByPost(domain, paths, operation)) add(std::move(*resource));
  }
  for (const Operation& read : domain.operations) {
    const bool is_plural = Singular(std::string(NounOf(read.path))) != NounOf(read.path);
    if (read.method != "GET" || !IsCalculation(read) || (is_plural && ItemsPointer(read, "")) ||
        paths.Find("POST", read.path) != nullptr)
      continue;
    Resource calculation = Described(paths, &read, "");
    calculation.is_stored = false;
    calculation.source = Source::kName;
    if (std::ranges::any_of(calculation.body.fields, &Field::required)) add(std::move(calculation));
  }
  ApplyObservations(domain, paths, settings);
  for (const Operation& operation : domain.operations) {
    if (no_creates.contains(&operation) || !CreatesAtItsAddress(paths, operation)) continue;
    if (!is_taken(operation.path)) add(Described(paths, &operation, operation.path));
  }
  for (const Operation& read : domain.operations) {
    if (read.method != "GET" || !EndsInParameter(read.path) || is_taken(read.path)) continue;
    const bool is_listed = paths.Find("GET", WithoutLastSegment(read.path)) != nullptr;
    const Operation* const put = paths.Find("PUT", read.path);
    const bool is_member = put != nullptr && !put->body;
    if (is_listed && !is_member && ReplySchema(read) != nullptr && ItemsPointer(read, "") != "")
      add(Described(paths, nullptr, read.path));
  }

  std::set<std::string> current_kinds;
  for (const Resource& resource : domain.resources) {
    if (resource.create != nullptr && !resource.create->deprecated)
      current_kinds.insert(resource.Kind());
  }
  std::erase_if(domain.resources, [&](const Resource& resource) {
    return resource.create != nullptr && resource.create->deprecated &&
           current_kinds.contains(resource.Kind());
  });
  // Of several ways to create an instance, the first is used where any will do.
  std::ranges::stable_sort(domain.resources, {}, [&](const Resource& resource) {
    if (resource.create == nullptr) return std::pair(true, std::size_t{0});
    return std::pair(resource.create->exclusion.has_value(),
                     ParametersOf(resource.create->path).size());
  });
  std::set<std::string> names;
  for (Resource& resource : domain.resources) {
    const std::string& path =
        resource.create == nullptr ? resource.item_path : resource.create->path;
    resource.parent = domain.HolderOf(resource.is_stored ? WithoutLastSegment(path) : path);
    if (resource.parent != nullptr && resource.parent->IsBelow(resource)) resource.parent = nullptr;
    if (resource.parent != nullptr && resource.parent->Kind() == resource.Kind())
      resource.parent = nullptr;
    if (resource.parent != nullptr) Amend(resource.parent).children.push_back(&resource);
    while (!names.insert(resource.name).second) resource.name += ".item";
  }
}

}  // namespace gtest_mr::internal::explore
