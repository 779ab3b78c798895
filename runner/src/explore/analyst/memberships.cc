// Lists that existing instances, users or words are put on and taken off.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

// Of the resources that the list's items are, the one nearest to its holder.
const Resource* ListedKind(const Index<Resource>& by_schema, const List& list) {
  const auto is_listed = [&](const Resource& resource) {
    return IsSameSchema(list.item, resource.entity) && !LeadsThrough(resource.item_path, list.path);
  };
  const Words keys = SchemaKeys(*list.item.schema);
  const Resource* best = by_schema.First(keys, is_listed);
  if (best == nullptr || list.holder == nullptr) return best;
  for (const Resource* const near : by_schema.All(Paired(keys, list.holder->Lineage()))) {
    const bool is_beside_holder = best->parent != nullptr && best->parent == list.holder->parent;
    if (!is_beside_holder && is_listed(*near)) best = near;
  }
  return best;
}

std::optional<Membership> ByPath(const Domain& domain, const Paths& paths,
                                 const Index<Resource>& by_schema, const List& list) {
  std::string path = list.path + "/{}";
  if (!paths.Has(path)) path += "/{}";
  const Operation* add = paths.Find("PUT", path);
  if (add == nullptr) add = paths.Find("POST", path);
  const Operation* const remove = paths.Find("DELETE", path);
  if (add == nullptr || remove == nullptr) return std::nullopt;

  const std::string name = ParametersOf(add->path).back();
  const openapi::Parameter& last = *add->FindParameter(name);
  const Field parameter = FieldFrom(name, last.schema, /*required=*/true, last.description);
  Membership membership{&list, add, remove, ReferenceOf(domain, list.holder, parameter),
                        BodyShape(*add, list.noun)};
  Reference& member = membership.member;
  if (member.resource != nullptr && LeadsThrough(member.resource->item_path, list.path))
    member = {};
  // With a body, and a name that is nothing else's, it makes or replaces an instance of its own.
  // So it does where the list belongs to no record, and the name has a read.
  if (add->body &&
      (!member.exists() || (list.holder == nullptr && paths.Find("GET", path) != nullptr)))
    return std::nullopt;
  if (const Resource* const listed = ListedKind(by_schema, list)) member = {listed, member.key};
  const Operation* const post = paths.Find("POST", list.path);
  // Beside a POST that creates, a PUT with a body replaces.
  if (post != nullptr && add->body && (!member.exists() || paths.Find("GET", path) != nullptr))
    return std::nullopt;
  const bool is_word = !add->body && parameter.IsText() && list.holder != nullptr;
  if (!member.exists() && !is_word) return std::nullopt;
  return membership;
}

std::optional<Membership> ByBody(const Domain& domain, const Paths& paths,
                                 const Index<Resource>& by_schema, const List& list) {
  const std::string& path = list.path;
  const Operation* const add = paths.Find("POST", path);
  const Operation* remove = paths.Find("DELETE", path + "/{}");
  const Operation* const same = paths.Find("DELETE", path);
  if (remove == nullptr && same != nullptr && same->body) remove = same;
  if (add == nullptr || remove == nullptr) return std::nullopt;

  Membership membership{&list, add, remove, {}, BodyShape(*add, list.noun)};
  const Resource* const listed = ListedKind(by_schema, list);
  const std::string removed =
      remove->body ? "" : StemBut(ParametersOf(remove->path).back(), term::kId);
  for (const Field& field : membership.body.fields) {
    const Reference named = ReferenceOf(domain, list.holder, field);
    const bool is_listed = listed != nullptr && named.resource != nullptr &&
                           StemOf(named.resource->noun) == StemOf(listed->noun);
    if (is_listed) membership.member = {listed, named.key};
    const bool is_member = remove->body ? StemOf(field.name) == StemOf(list.noun)
                                        : StemBut(field.name, term::kId) == removed;
    if (!is_listed && named.exists() && is_member &&
        (named.is_user || !LeadsThrough(named.resource->item_path, path)))
      membership.member = named;
  }
  // The body may spell out the member's address.
  if (listed != nullptr &&
      std::ranges::all_of(ParametersOf(listed->item_path), [&](const std::string& name) {
        return name != "id" && membership.body.Find(name) != nullptr;
      })) {
    membership.member = {listed};
  }
  return membership.member.exists() ? std::optional(membership) : std::nullopt;
}

// Writes whose last words are one of the verbs and a noun, as in ":addMember", by holder and noun.
Index<Operation> WritesWith(const Domain& domain, Term verbs) {
  Index<Operation> index;
  for (const Operation& write : domain.operations) {
    const std::string rest = AfterParameters(write.path);
    if (write.method == "GET" || !write.body || !HasWord(rest, verbs)) continue;
    if (const Resource* const holder = domain.HolderOf(write.path))
      index.Add(write, {holder->name + " " + StemBut(rest, verbs)});
  }
  return index;
}

std::optional<Membership> ByVerbs(const Domain& domain, const Index<Operation>& adds,
                                  const Index<Operation>& removes, const List& list) {
  const Words keys = {list.holder->name + " " + StemOf(list.noun)};
  Membership membership{&list, adds.First(keys), removes.First(keys), {}, {}};
  if (membership.add == nullptr || membership.remove == nullptr) return std::nullopt;
  membership.source = Source::kName;
  membership.body = BodyShape(*membership.add, list.noun);
  for (const Field& field : BodyShape(*membership.remove, list.noun).fields) {
    if (!membership.member.exists()) membership.member = ReferenceOf(domain, list.holder, field);
  }
  return membership.member.exists() ? std::optional(membership) : std::nullopt;
}

// "follow" for "followers", "subscription" for "subscribers", "members/me" and "membership".
bool IsWayInto(const List& list, const std::string& rest) {
  const Words words = WordsBut(rest, term::kOneself);
  constexpr std::size_t kStem = 4;
  return words.size() == 1 && words[0].substr(0, kStem) == StemOf(list.noun).substr(0, kStem);
}

// The caller joins and leaves, by calls that name no user.
std::optional<Membership> ByCaller(const Domain& domain, const Paths& paths, const List& list) {
  const auto shows = [&](Term names) {
    return std::ranges::any_of(list.item.fields,
                               [&](const Field& field) { return IsAmong(field.name, names); });
  };
  if (!shows(term::kUserNames) && !HasWord(list.noun, term::kListsOfUsers)) return std::nullopt;
  Membership membership{&list, nullptr, nullptr,      {.key = "", .is_user = true},
                        {},    true,    Source::kName};
  const bool can_be_joined = HasWord(list.noun, term::kJoinableLists);
  const Operation* leave = nullptr;
  for (const Operation* const write : paths.On(list.holder->item_path)) {
    if (write->method == "GET" || (write->body && write->body->required) ||
        domain.HolderOf(write->path) != list.holder)
      continue;
    const std::string rest = AfterParameters(write->path);
    const bool is_join = HasOnlyWords(rest, term::kJoin);
    const bool is_undoing = rest.starts_with("/un") && IsWayInto(list, rest.substr(3));
    if (is_undoing || (HasOnlyWords(rest, term::kLeave) && can_be_joined)) leave = write;
    const bool is_way_in = IsWayInto(list, rest) || (is_join && can_be_joined);
    if (is_way_in && write->method != "DELETE") membership.add = write;
  }
  if (membership.add == nullptr) return std::nullopt;
  membership.remove = leave != nullptr ? leave : paths.Find("DELETE", membership.add->path);
  if (!shows(term::kUserIdMembers)) membership.member.key = "login";
  return membership.remove != nullptr ? std::optional(membership) : std::nullopt;
}

// As in JSON:API: {"data": [{"type": "tags", "id": "7"}]}.
std::optional<Membership> ByLinkage(const Domain& domain, const Paths& paths, const List& list) {
  const std::string path =
      list.holder->item_path + "/relationships/" + std::string(NounOf(list.path));
  Membership membership{&list, paths.Find("POST", path), paths.Find("DELETE", path), {}, {}};
  if (membership.add == nullptr || membership.remove == nullptr || !membership.add->body)
    return std::nullopt;
  membership.body = BodyShape(*membership.add, list.noun);
  const Schema& linkage = ScalarOf(Concrete(SchemaAt(membership.body.root, "/data")));
  const std::string type = LinkedType(linkage, list.noun).Text();
  membership.member = ReferenceOf(domain, list.holder,
                                  FieldFrom(Singular(type) + "_id", SchemaAt(&linkage, "/id")));
  const bool is_taken = IsIn(membership.add, domain.memberships, &Membership::add);
  return membership.member.exists() && !is_taken ? std::optional(membership) : std::nullopt;
}

}  // namespace

void FindMemberships(Domain& domain, const Paths& paths) {
  const Index<Operation> adds = WritesWith(domain, term::kAddingVerbs);
  const Index<Operation> removes = WritesWith(domain, term::kRemovingVerbs);
  Index<Resource> by_schema;
  for (const Resource& resource : domain.resources) {
    if (!resource.item_path.empty())
      by_schema.Add(resource, PlacedKeys(resource, SchemaKeys(*resource.entity.schema)));
  }
  for (List& list : domain.lists) {
    if (list.operation->method != "GET") continue;
    std::optional<Membership> membership = ByPath(domain, paths, by_schema, list);
    if (!membership && list.holder == nullptr) continue;
    if (!membership) membership = ByBody(domain, paths, by_schema, list);
    if (!membership) membership = ByVerbs(domain, adds, removes, list);
    if (!membership) membership = ByLinkage(domain, paths, list);
    if (!membership) membership = ByCaller(domain, paths, list);
    if (!membership) continue;
    if (list.resource != nullptr && list.resource->home == &list)
      Amend(list.resource).home = nullptr;
    list.resource = nullptr;
    domain.memberships.push_back(std::move(*membership));
  }
}

}  // namespace gtest_mr::internal::explore
