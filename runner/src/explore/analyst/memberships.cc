// Lists that existing instances, users or words are put on and taken off.
#include "explore/analyst/paths.h"
#include "explore/analyst/references.h"
#include "explore/analyst/shapes.h"

namespace gtest_mr::internal::explore {
namespace {

// Of the resources that the list's items are, the one nearest to its holder.
const Resource* ListedKind(const Domain& domain, const List& list) {
  const Resource* best = nullptr;
  for (const Resource& resource : domain.resources) {
    if (!IsSameSchema(list.item, resource.entity) || LeadsThrough(resource.item_path, list.path))
      continue;
    const bool is_near =
        resource.parent != nullptr && list.holder != nullptr &&
        (list.holder->IsBelow(*resource.parent) || list.holder->Kind() == resource.parent->Kind());
    const bool is_beaten =
        best != nullptr &&
        (!is_near || (best->parent != nullptr && list.holder->parent == best->parent));
    if (!resource.item_path.empty() && !is_beaten) best = &resource;
  }
  return best;
}

std::optional<Membership> ByPath(const Domain& domain, const Paths& paths, const List& list) {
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
  if (member.resource != nullptr && LeadsThrough(member.resource->item_path, list.path)) {
    member = {};
  }
  // With a body, and a name that is nothing else's, it makes or replaces an instance of its own.
  if (add->body && !member.exists()) return std::nullopt;
  if (const Resource* const listed = ListedKind(domain, list)) member = {listed, member.key};
  const Operation* const post = paths.Find("POST", list.path);
  // Beside a POST that creates, a PUT with a body replaces.
  if (post != nullptr && add->body && (!member.exists() || paths.Find("GET", path) != nullptr))
    return std::nullopt;
  const bool is_word = !add->body && parameter.IsText() && list.holder != nullptr;
  if (!member.exists() && !is_word) return std::nullopt;
  return membership;
}

std::optional<Membership> ByBody(const Domain& domain, const Paths& paths, const List& list) {
  const std::string& path = list.path;
  const Operation* const add = paths.Find("POST", path);
  const Operation* remove = paths.Find("DELETE", path + "/{}");
  if (const Operation* const same = paths.Find("DELETE", path);
      remove == nullptr && same != nullptr && same->body) {
    remove = same;
  }
  if (add == nullptr || remove == nullptr || list.holder == nullptr) return std::nullopt;

  Membership membership{&list, add, remove, {}, BodyShape(*add, list.noun)};
  const Resource* const listed = ListedKind(domain, list);
  const std::string removed =
      remove->body ? "" : StemBut(ParametersOf(remove->path).back(), term::kId);
  for (const Field& field : membership.body.fields) {
    const Reference named = ReferenceOf(domain, list.holder, field);
    const bool is_listed = listed != nullptr && named.resource != nullptr &&
                           StemOf(named.resource->noun) == StemOf(listed->noun);
    if (is_listed) membership.member = {listed, named.key};
    if (!is_listed && named.exists() && StemBut(field.name, term::kId) == removed &&
        (named.is_user || !LeadsThrough(named.resource->item_path, path))) {
      membership.member = named;
    }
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

// The write on the holder whose last words are the verb and the list's noun: ":addMember".
const Operation* VerbOn(const Domain& domain, const List& list, Term verbs) {
  for (const Operation& write : domain.operations) {
    if (write.method == "GET" || !write.body) continue;
    const std::string rest = AfterParameters(write.path);
    if (HasWord(rest, verbs) && StemBut(rest, verbs) == StemOf(list.noun) &&
        domain.HolderOf(write.path) == list.holder)
      return &write;
  }
  return nullptr;
}

std::optional<Membership> ByVerbs(const Domain& domain, const List& list) {
  if (list.holder == nullptr) return std::nullopt;
  Membership membership{&list,
                        VerbOn(domain, list, term::kAddingVerbs),
                        VerbOn(domain, list, term::kRemovingVerbs),
                        {},
                        {}};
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
  const bool lists_users = list.item.Find("username") != nullptr ||
                           list.item.Find("login") != nullptr ||
                           HasWord(list.noun, term::kListsOfUsers);
  if (list.holder == nullptr || !lists_users) return std::nullopt;
  const auto parameters = ParametersOf(list.holder->item_path).size();
  Membership membership{&list, nullptr, nullptr,      {.key = "", .is_user = true},
                        {},    true,    Source::kName};
  const bool can_be_joined = HasWord(list.noun, term::kJoinableLists);
  const Operation* leave = nullptr;
  for (const Operation& write : domain.operations) {
    if (write.method == "GET" || (write.body && write.body->required) ||
        ParametersOf(write.path).size() != parameters || domain.HolderOf(write.path) != list.holder)
      continue;
    const std::string rest = AfterParameters(write.path);
    const bool is_join = HasOnlyWords(rest, term::kJoin);
    const bool is_undoing = rest.starts_with("/un") && IsWayInto(list, rest.substr(3));
    if (is_undoing || (HasOnlyWords(rest, term::kLeave) && can_be_joined)) leave = &write;
    const bool is_way_in = IsWayInto(list, rest) || (is_join && can_be_joined);
    if (is_way_in && write.method != "DELETE") membership.add = &write;
  }
  if (membership.add == nullptr) return std::nullopt;
  membership.remove = leave != nullptr ? leave : paths.Find("DELETE", membership.add->path);
  if (list.item.Find("id") == nullptr && list.item.Find("user_id") == nullptr &&
      list.item.Find("userId") == nullptr)
    membership.member.key = "login";
  return membership.remove != nullptr ? std::optional(membership) : std::nullopt;
}

// As in JSON:API: {"data": [{"type": "tags", "id": "7"}]}.
std::optional<Membership> ByLinkage(const Domain& domain, const Paths& paths, const List& list) {
  if (list.holder == nullptr) return std::nullopt;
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
  for (List& list : domain.lists) {
    if (list.operation->method != "GET") continue;
    std::optional<Membership> membership = ByPath(domain, paths, list);
    if (!membership) membership = ByBody(domain, paths, list);
    if (!membership) membership = ByVerbs(domain, list);
    if (!membership) membership = ByLinkage(domain, paths, list);
    if (!membership) membership = ByCaller(domain, paths, list);
    if (!membership) continue;
    for (Resource& resource : domain.resources) {
      if (resource.home == &list) resource.home = nullptr;
    }
    list.resource = nullptr;
    domain.memberships.push_back(std::move(*membership));
  }
}

}  // namespace gtest_mr::internal::explore
