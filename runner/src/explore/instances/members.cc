#include "explore/instances/members.h"

#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/analyst/shapes.h"
#include "explore/instances/users.h"
#include "service/paths.h"
#include "explore/domain/values.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kStockedMembers = 5;

// Whether the field of a body is the one that names the member.
bool NamesMember(const Domain& domain, const Membership& membership, const Field& field) {
  const Reference named = ReferenceOf(domain, membership.list->holder, field);
  const Resource* const kind = membership.member.resource;
  if (kind == nullptr) return named.is_user;
  return named.resource != nullptr && StemOf(named.resource->noun) == StemOf(kind->noun);
}

// An entry may be the member itself, or a record that names it.
bool StandsFor(const Json& item, const Member& member, const std::string& noun) {
  const std::string users = "user member " + noun;
  if (member.instance != nullptr && IsSameInstance(*member.instance->seen, item, noun)) return true;
  if (member.instance == nullptr && item.Has("attributes"))
    return StandsFor(Flattened(item), member, noun);
  if (!item.IsObject()) return item == member.key;
  return std::ranges::any_of(item.Members(), [&](const Json::Member& field) {
    const bool is_about_it = member.instance == nullptr
                                 ? HasWord(field.key, users + " login username name id handle")
                                 : Mentions(field.key, noun);
    if (!is_about_it) return false;
    if (field.value.IsObject()) return StandsFor(field.value, member, noun);
    // A record's own id is a number from another series.
    const bool is_own_id =
        field.key == "id" && std::ranges::any_of(item.Members(), [&](const Json::Member& other) {
          return HasWord(other.key, member.instance == nullptr ? "user " + noun : "user") &&
                 !HasWord(other.key, "name");
        });
    const bool is_other_id = EndsWithWord(field.key, "id") && field.key != "id" &&
                             member.instance == nullptr && !HasWord(field.key, users);
    return field.value.Text() == member.key.Text() && !is_own_id && !is_other_id;
  });
}

}  // namespace

ListScope MembershipScope(Trial& trial, const Membership& membership) {
  trial.executor.Require(*membership.add);
  ListScope scope{membership.list, nullptr, trial.owner()};
  if (const Resource* const holder = membership.list->holder) {
    scope.holder = Make(trial, *holder, {.parent = NewParentFor(trial, *holder)});
  }
  return scope;
}

ListScope StockedMembership(Trial& trial, const Membership& membership) {
  const std::string key = "members " + membership.list->name;
  ListScope scope{membership.list, nullptr, trial.owner()};
  const std::vector<InstancePtr> holder =
      trial.WithShared([&](SharedInstances& shared) { return shared.stocks[key]; });
  if (!holder.empty()) {
    scope.holder = holder[0];
    return scope;
  }
  const Trial::Sharing sharing(trial);
  scope = MembershipScope(trial, membership);
  for (int index = 0; index < kStockedMembers; ++index) {
    const Member member = NewMember(trial, membership, scope, index);
    if (!trial.Send(MemberCall(trial, membership, *membership.add, scope, member))->ok()) break;
  }
  trial.WithShared([&](SharedInstances& shared) { shared.stocks[key] = {scope.holder}; });
  return scope;
}

Member NewMember(Trial& trial, const Membership& membership, const ListScope& scope, int index) {
  const Reference& kind = membership.member;
  if (kind.is_user) {
    const std::vector<Identity>& identities = trial.settings.http.identities;
    const auto next = static_cast<std::size_t>(index) + 1;
    const std::string user = index == 0                 ? trial.other()
                             : next < identities.size() ? identities[next].name
                                                        : trial.owner();
    return {nullptr, UserKey(trial, user, kind.key), user, trial.domain.user_noun};
  }
  if (kind.resource == nullptr) return {nullptr, trial.executor.ledger().NewMarker()};
  const InstancePtr instance = Relative(trial, *kind.resource, scope.holder, trial.owner(), index);
  return {instance, KeyFor(*instance, kind.key)};
}

Call MemberCall(Trial& trial, const Membership& membership, const Operation& operation,
                const ListScope& scope, const Member& member, const Json& with) {
  const std::vector<std::string> names = ParametersOf(operation.path);
  const std::size_t of_list = ParametersOf(membership.list->operation->path).size();
  const std::size_t free = names.size() - std::min(of_list, names.size());
  const Address address = member.instance == nullptr ? Address() : member.instance->address;
  Json parameters = Json::Object();
  for (std::size_t back = 1; back <= free; ++back) {
    const bool by_address = back <= address.size() && (free > 1 || membership.member.key.empty());
    parameters[names[names.size() - back]] =
        by_address ? address[address.size() - back] : member.key;
  }
  Call call = CallOn(trial, operation, scope.holder, parameters);
  if (membership.is_of_caller) call.identity = member.identity;
  if (!operation.body || membership.is_of_caller) return call;

  const Shape shape = BodyShape(operation, membership.list->noun);
  const Recipe none;
  Draft draft(trial, operation, nullptr, scope.holder, none, scope.identity, kPlain);
  const std::vector<std::string> parts =
      ParametersOf(member.instance == nullptr ? "" : member.instance->resource->item_path);
  Json fields = Json::Object();
  for (const Field& field : shape.fields) {
    const auto part = std::ranges::find(parts, field.name);
    const Schema& scalar = ScalarOf(*field.schema);
    if (field.name == "data" && field.IsList() && scalar.FindProperty("type") != nullptr) {
      fields[field.name] = Json::Array(
          {Json{{"type", LinkedType(scalar, membership.list->noun)}, {"id", member.key.Text()}}});
    } else if (free == 0 && part != parts.end()) {
      fields[field.name] = address[static_cast<std::size_t>(part - parts.begin())];
    } else if (free == 0 && NamesMember(trial.domain, membership, field)) {
      fields[field.name] = field.IsList() ? Json::Array({member.key}) : member.key;
    } else if (field.required) {
      fields[field.name] = draft.ValueFor(field);
    }
  }
  call.body = draft.Wrapped(shape, Merged(fields, with));
  return call;
}

std::vector<View> EntriesOf(const Listing& listing, const Member& member) {
  std::vector<View> entries = listing.items;
  const std::string noun = member.instance == nullptr ? member.noun : member.instance->resource->noun;
  std::erase_if(entries, [&](const View& item) { return !StandsFor(*item, member, noun); });
  return entries;
}

}  // namespace gtest_mr::internal::explore
