// Which operations create instances, and where those instances are then read, changed and deleted.
#include "explore/analyst/passes.h"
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

std::string AboveCollection(const Operation& read) {
  return WithoutLastSegment(WithoutLastSegment(read.path));
}

// The reads of one instance, by what DistantRead asks of them.
Index<Operation> ReadsOfOne(const Domain& domain) {
  Index<Operation> index;
  for (const Operation& read : domain.operations) {
    if (read.method != "GET" || !EndsInParameter(read.path)) continue;
    // Which member holds the instance depends on who asks.
    const Schema& reply = Concrete(ReplySchema(read));
    Words signs = SchemaKeys(ScalarOf(reply));
    for (const Schema::Property& member : reply.properties)
      std::ranges::move(SchemaKeys(Concrete(member.schema)), std::back_inserter(signs));
    signs.push_back(OutlineOf(AboveCollection(read)));
    index.Add(read, Paired({"a " + StemOf(NounOf(read.path)),
                            RoutesThrough(AboveCollection(read)).back()},
                           signs));
  }
  return index;
}

// A read elsewhere that gives the same kind of instance.
const Operation* DistantRead(const Paths& paths, const Index<Operation>& reads,
                             const Operation& create) {
  const std::string noun = InstanceNoun(create.path);
  const std::string above = OutlineOf(WithoutLastSegment(create.path));
  const Shape made = EntityShape(ReplySchema(create), noun);
  const bool makes_instances = IsAmong(NounOf(create.path), term::kCreatingVerbs) ||
                               (paths.Find("GET", create.path) != nullptr && IsPlural(noun));
  // One with the same schema has the noun or is near. One with the noun may also be a sibling.
  Words places = makes_instances ? RoutesThrough(create.path) : Words();
  places.push_back("a " + StemOf(noun));
  Words keys = Paired(places, SchemaKeys(*made.schema));
  keys.push_back(places.back() + " " + above);
  const Operation* best = nullptr;
  std::size_t best_score = 0;
  for (const Operation* const read : reads.All(keys)) {
    const bool has_noun = StemOf(NounOf(read->path)) == StemOf(noun);
    const std::size_t score = 1 + (paths.Find("DELETE", read->path) != nullptr ? 400U : 0U) +
                              (has_noun ? 200U : 0U) +
                              20 * SharedParameters(read->path, create.path) +
                              (10 - std::min<std::size_t>(SegmentsOf(read->path).size(), 10));
    if (score <= best_score || LeadsThrough(create.path, read->path)) continue;
    if ((has_noun && OutlineOf(AboveCollection(*read)) == above) ||
        IsSameSchema(made, EntityShape(ReplySchema(*read), noun)))
      std::tie(best, best_score) = std::pair(read, score);
  }
  return best;
}

std::string ItemPathOf(const Domain& domain, const Paths& paths, const Index<Operation>& reads,
                       const Operation& create) {
  if (const Operation* const linked = LinkedRead(domain, create)) return linked->path;
  const std::string below = create.path + "/{}";
  const Operation* found = paths.Find("GET", below);
  // "/statuses/{sha}" lists, and is no instance's address.
  if (found == nullptr || ItemsPointer(*found, "") == "") found = DistantRead(paths, reads, create);
  if (found == nullptr) found = paths.Find("DELETE", below);
  return found == nullptr ? "" : found->path;
}

// A write at a record's address may take that record as the parent of a new one.
bool NamesParent(const Operation& write, const Operation* read) {
  const auto says_so = [](const Operation* each) {
    const openapi::Parameter* const last = each->FindParameter(ParametersOf(each->path).back());
    return last != nullptr && HasWord(last->description, term::kParent);
  };
  return read != nullptr && IsTemplated(write.path) && says_so(&write) && !says_so(read);
}

void FindUpdates(Resource& resource, const Paths& paths) {
  const auto is_id = [&](const Field& field) { return IsOwnIdName(field.name, resource.noun); };
  for (const char* const method : {"PATCH", "PUT", "POST"}) {
    const Operation* const update = paths.Find(method, resource.item_path);
    if (update != nullptr && (update->Is(trait::kAddsChild) || NamesParent(*update, resource.read)))
      continue;
    if (update != nullptr && update->body && !resource.item_path.empty()) {
      if (update != resource.create || update->method == "PUT") resource.updates.push_back(update);
      continue;
    }
    // Some take the id in the body.
    const Operation* const upsert =
        resource.create == nullptr ? nullptr : paths.Find(method, resource.create->path);
    if (upsert == nullptr || resource.read == nullptr ||
        std::ranges::none_of(BodyShape(*upsert, resource.noun).fields, is_id))
      continue;
    if (upsert != resource.create || HasWord(ProseOf(*upsert), term::kUpdate))
      resource.updates.push_back(upsert);
  }
}

// The read that gives what a create answers with, if that is a 202 with another schema.
const Operation* JobOf(const Domain& domain, const Resource& resource) {
  const openapi::Response* const accepted = resource.create->SuccessResponse();
  if (accepted == nullptr || accepted->status != "202") return nullptr;
  const Shape job = EntityShape(ReplySchema(*resource.create), "");
  if (IsSameSchema(job, resource.entity)) return nullptr;
  return FindIf(domain.operations, [&](const Operation& read) {
    return read.method == "GET" && EndsInParameter(read.path) && &read != resource.read &&
           IsSameSchema(job, EntityShape(ReplySchema(read), ""));
  });
}

Resource Described(const Paths& paths, const Operation* create, const std::string& item_path) {
  Resource resource;
  const std::string& path = create == nullptr ? item_path : create->path;
  // The ids of relations start with it, and state folders keep those that have a suffix.
  const bool has_suffix = create != nullptr && create->AsWritten().path == path + ".json";
  resource.name = SubjectOf(has_suffix ? create->AsWritten().path : path);
  resource.noun = InstanceNoun(path);
  resource.create = create;
  resource.item_path = item_path;
  if (!item_path.empty()) {
    resource.read = paths.Find("GET", item_path);
    // One that acts may be sent only to an own record, so it cannot show that a new one is that.
    const bool is_on_top = create != nullptr && ParametersOf(item_path).size() == 1;
    if (is_on_top && resource.read != nullptr && IsActingRead(*resource.read))
      resource.read = nullptr;
    resource.remove = paths.Find("DELETE", item_path);
  }
  FindUpdates(resource, paths);
  if (create != nullptr)
    resource.body =
        create->method == "GET" ? QueryShape(*create) : BodyShape(*create, resource.noun);
  const Schema* entity = resource.read == nullptr ? nullptr : ReplySchema(*resource.read);
  if (resource.read != nullptr && !resource.read->record_pointer.empty())
    entity = Concrete(SchemaAt(entity, WithoutLastSegment(resource.read->record_pointer))).items;
  const Schema* listed = nullptr;
  if (const Operation* const list =
          paths.Find("GET", create == nullptr ? WithoutLastSegment(path) : path);
      list != nullptr && list != create) {
    const std::optional<std::string> items = ItemsPointer(*list, resource.noun);
    if (items) listed = Concrete(SchemaAt(ReplySchema(*list), *items)).items;
  }
  resource.is_read_undescribed = resource.read != nullptr && Concrete(entity).properties.empty();
  if (entity == nullptr && create != nullptr)
    entity = listed != nullptr ? listed : ReplySchema(*create);
  resource.entity =
      EntityShapeLike(entity, resource.noun,
                      create != nullptr ? resource.body : EntityShape(listed, resource.noun));
  if (create != nullptr && create->method != "GET")
    MarkServerFields(resource.body, resource.entity, *create, /*is_update=*/false);
  ShareValues(resource.body, resource.entity);
  ShareValues(resource.entity, resource.body);
  for (const Field& field : resource.entity.fields) {
    const bool is_owner = HasOnlyWords(field.name, term::kOwnerFields) &&
                          !HasOnlyWords(field.name, term::kNotOwnerFields);
    if (is_owner && resource.owner_field.empty() && resource.body.Find(field.name) == nullptr)
      resource.owner_field = field.name;
  }
  return resource;
}

// What can be deleted by its name must come from somewhere. If no other write could make it, this
// one does, whatever it is called. At worst it answers 404, since the name is the run's marker. One
// that holds others is left out: if it could not be made, they could no longer use an existing one.
bool IsOnlyWayToMake(const Paths& paths, const Operation& write) {
  const std::string collection = WithoutLastSegment(write.path);
  const auto is_read_below = [&](const Operation* other) {
    return other->method == "GET" && OutlineOf(other->path) != OutlineOf(write.path);
  };
  // Two parameters in a row name some other record, such as a user's server.
  return write.body && !EndsInParameter(collection) &&
         paths.Find("DELETE", write.path) != nullptr && paths.Find("POST", collection) == nullptr &&
         paths.Find("PUT", collection) == nullptr && !EndsWithWord(write.path, term::kIdsInPaths) &&
         std::ranges::none_of(paths.On(write.path), is_read_below);
}

// The caller names the instance: PUT /buckets/{name}.
bool CreatesAtItsAddress(const Paths& paths, const Operation& operation) {
  // A PUT with no body adds a member.
  if (!EndsInParameter(operation.path) || (!operation.body && operation.method != "POST"))
    return false;
  if (operation.Is(trait::kStoresUnderKey)) return true;
  const Operation* post = paths.Find("POST", operation.path);
  if (post != nullptr && post->Is(trait::kAddsChild)) post = nullptr;
  const openapi::Parameter* const name =
      operation.FindParameter(ParametersOf(operation.path).back());
  const Operation* const list = paths.Find("GET", WithoutLastSegment(operation.path));
  // With no read it can still be found in its list, but then the document must say that it creates.
  const bool is_listed = list != nullptr && ItemsPointer(*list, NounOf(list->path)) &&
                         paths.Find("DELETE", operation.path) != nullptr &&
                         paths.Find("POST", list->path) == nullptr &&
                         IsAmong(FirstWordOf(operation.summary), term::kCreate);
  return &operation == (post != nullptr ? post : paths.Find("PUT", operation.path)) &&
         (paths.Find("GET", operation.path) != nullptr || is_listed) && name != nullptr &&
         Concrete(name->schema).Allows(Schema::kString) && name->schema->format.empty() &&
         (Says201(&operation) || HasWord(operation.summary, term::kCreate) ||
          IsOnlyWayToMake(paths, operation));
}

bool IsCalculation(const Operation& operation) {
  if (operation.is_mutation()) return false;
  // A POST that computes something may also store it.
  const bool says_so = operation.method == "GET" && !EndsInParameter(operation.path) &&
                       IsAmong(Singular(FirstWordOf(operation.summary)), term::kCalculatingVerbs);
  return says_so || HasWord(AfterParameters(LastSegmentOf(operation.path)), term::kCalculations);
}

// Whether the POST replaces what the GET beside it shows, such as a setting that has an array in
// it: its body has members of that reply and none of an item, or it says so.
bool Overwrites(const Operation& post, const Operation& read) {
  const std::string_view noun = NounOf(post.path);
  const Schema& reply = Concrete(ReplySchema(read));
  const Shape item = EntityShape(Concrete(SchemaAt(&reply, *ItemsPointer(read, noun))).items, noun);
  const std::vector<Field> fields = BodyShape(post, noun).fields;
  const auto is_of_whole = [&](const Field& field) {
    return reply.FindProperty(field.name) != nullptr && item.Find(field.name) == nullptr;
  };
  const bool says_so =
      IsAmong(FirstWordOf(post.summary), term::kUpdateProcedures + term::kReplacing) &&
      !HasWord(post.summary, term::kCreatingVerbs);
  return !Says201(&post) &&
         (says_so || (!fields.empty() && std::ranges::all_of(fields, is_of_whole)));
}

std::optional<Resource> CreatedByPost(const Domain& domain, const Paths& paths,
                                      const Index<Operation>& reads, const Operation& post) {
  if (EndsInParameter(post.path) || IsSearchByPost(post)) return std::nullopt;
  const std::string item_path = ItemPathOf(domain, paths, reads, post);
  // It answers with a part of what it made, by which the whole can be neither checked nor deleted.
  if (!item_path.empty() && StemOf(NounOf(item_path)) != StemOf(InstanceNoun(post.path)) &&
      paths.Find("DELETE", item_path) == nullptr &&
      paths.Find("DELETE", post.path + "/{}") != nullptr)
    return std::nullopt;
  const Operation* const at_item = paths.Find("POST", item_path);
  if (at_item != nullptr && CreatesAtItsAddress(paths, *at_item) &&
      HasWord(at_item->summary, term::kCreate))
    return std::nullopt;
  const Operation* const list = paths.Find("GET", post.path);
  const bool is_listed = list != nullptr && ItemsPointer(*list, NounOf(post.path)) && post.body &&
                         (!item_path.empty() || !Overwrites(post, *list));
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
    if (write.method != "POST" || (read.method != "GET" && !IsSearchByPost(read)))
      throw Error(observation.place + ": `after` must be a POST that creates, and `call` a read");
    std::erase_if(domain.resources, [&](const Resource& resource) {
      return resource.create == &write && EndsInParameter(read.path);
    });
    if (IsIn(&write, domain.resources, &Resource::create)) continue;
    domain.resources.push_back(
        Described(paths, &write, EndsInParameter(read.path) ? read.path : ""));
    domain.resources.back().source = Source::kUser;
  }
}

}  // namespace

void FindResources(Domain& domain, const Paths& paths, const std::set<const Operation*>& no_creates,
                   const Settings& settings) {
  const Index<Operation> reads = ReadsOfOne(domain);
  std::set<std::string> taken;  // kinds
  const auto add = [&](Resource resource) {
    // Unless users can be made, a path through one is about the caller.
    const bool can_be_made = resource.create != nullptr && !resource.create->exclusion.has_value();
    if (can_be_made || !IsUserNoun(domain, resource.noun))
      taken.insert(domain.resources.emplace_back(std::move(resource)).Kind());
  };
  for (const Operation& operation : domain.operations) {
    if (operation.method != "POST" || no_creates.contains(&operation)) continue;
    std::optional<Resource> resource = CreatedByPost(domain, paths, reads, operation);
    if (!resource) continue;
    resource->job = JobOf(domain, *resource);
    add(std::move(*resource));
  }
  for (const Operation& read : domain.operations) {
    if (read.method != "GET" || !IsCalculation(read) ||
        (IsPlural(NounOf(read.path)) && ItemsPointer(read, "")) ||
        paths.Find("POST", read.path) != nullptr)
      continue;
    Resource calculation = Described(paths, &read, "");
    calculation.is_stored = false;
    calculation.source = Source::kName;
    if (std::ranges::any_of(calculation.body.fields, &Field::required)) add(std::move(calculation));
  }
  ApplyObservations(domain, paths, settings);
  taken.clear();
  for (const Resource& resource : domain.resources) taken.insert(resource.Kind());
  for (const Operation& operation : domain.operations) {
    if (no_creates.contains(&operation) || !CreatesAtItsAddress(paths, operation)) continue;
    if (!taken.contains(OutlineOf(operation.path)))
      add(Described(paths, &operation, operation.path));
  }
  for (const Operation& read : domain.operations) {
    if (read.method != "GET" || !EndsInParameter(read.path) || taken.contains(OutlineOf(read.path)))
      continue;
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
  LinkResources(domain);
}

Resource ResourceAt(const Paths& paths, const Operation* create, const std::string& item_path) {
  return Described(paths, create, item_path);
}

void LinkResources(Domain& domain) {
  domain.resources_by_name = domain.resources_by_path = {};
  for (Resource& resource : domain.resources) {
    resource.parent = nullptr;
    resource.children.clear();
    while (domain.FindResource(resource.name) != nullptr) resource.name += ".item";
    domain.resources_by_name.Add(resource, {resource.name});
    domain.resources_by_path.Add(resource,
                                 {RoutesThrough(resource.item_path).back(),
                                  resource.create == nullptr ? "" : resource.create->Name()});
  }
  for (Resource& resource : domain.resources) {
    const std::string& path =
        resource.create == nullptr ? resource.item_path : resource.create->path;
    const Resource* const parent =
        domain.HolderOf(resource.is_stored ? WithoutLastSegment(path) : path);
    if (parent == nullptr || IsIn(resource.Kind(), parent->Lineage())) continue;
    resource.parent = parent;
    Amend(parent).children.push_back(&resource);
  }
}

}  // namespace gtest_mr::internal::explore
