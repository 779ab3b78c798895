#include "explore/instances/members.h"

#include "explore/instances/making.h"
#include "explore/instances/run_context.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kStockedMembers = 5;

}  // namespace

ListScope MembershipScope(Trial& trial, const Membership& membership) {
  trial.Require(*membership.add);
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
      WithShared(trial, [&](SharedInstances& shared) { return shared.stocks[key]; });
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
  WithShared(trial, [&](SharedInstances& shared) { shared.stocks[key] = {scope.holder}; });
  return scope;
}

Member NewMember(Trial& trial, const Membership& membership, const ListScope& scope, int index) {
  const Reference& kind = membership.member;
  if (kind.is_user) {
    const Words identities = trial.settings.Users();
    const auto next = static_cast<std::size_t>(index) + 1;
    const std::string user = index == 0                 ? trial.other()
                             : next < identities.size() ? identities[next]
                                                        : trial.owner();
    return {nullptr, trial.UserKey(user, kind.key), user, trial.domain.user_noun};
  }
  if (kind.resource == nullptr) return {nullptr, trial.NewMarker()};
  const InstancePtr instance = Relative(trial, *kind.resource, scope.holder, trial.owner(), index);
  return {instance, KeyFor(*instance, kind.key)};
}

std::vector<View> EntriesOf(const Domain& domain, const Listing& listing, const Member& member) {
  std::vector<View> entries = listing.items;
  const std::string noun =
      member.instance == nullptr ? member.noun : member.instance->resource->noun;
  std::erase_if(entries, [&](const View& item) {
    return !domain.reader->StandsFor(
        *item, member.key, member.instance == nullptr ? nullptr : member.instance->seen.value,
        noun);
  });
  return entries;
}

}  // namespace gtest_mr::internal::explore
