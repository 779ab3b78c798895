// A private instance's members cannot be listed by a stranger, and a member who is removed is one.
#include "explore/instances/members.h"
#include "explore/patterns/permissions/secrecy.h"

namespace gtest_mr::internal::explore {
namespace {
namespace members_only {

void Propose(Proposals& proposals) {
  for (const Membership& membership : proposals.domain.memberships) {
    const Resource* const holder = GuardedHolder(proposals.domain, membership);
    if (holder == nullptr) continue;
    proposals.On(*membership.list, "other",
                 "only its members see a private one and its " + membership.list->noun,
                 {{"who", "other"}, {"resource", holder->name}},
                 {membership.add, membership.remove, holder->read});
  }
}

Judgement Run(Trial& trial) {
  const Membership& membership = *trial.domain.MembershipOf(trial.list());
  const Stranger stranger = StrangerOf(trial);
  const InstancePtr instance = Make(trial, trial.resource(), SecretOptions(trial, trial.resource()));
  if (CanSee(trial, instance, stranger.identity))
    return Withdraw("it is not hidden from " + stranger.name);
  const ListScope scope{membership.list, instance, trial.owner()};
  const Member member = NewMember(trial, membership, scope, 0);
  const Reply added = trial.Send(MemberCall(trial, membership, *membership.add, scope, member));
  if (!added->ok()) throw Refusal(*added);
  if (membership.member.is_user) {
    const Reply removed =
        trial.Send(MemberCall(trial, membership, *membership.remove, scope, member));
    if (!removed->ok() || !EntriesOf(ReadAll(trial, scope), member).empty())
      return Inconclusive({Cause::kData, "the member could not be removed"});
    if (!trial.Await(*trial.resource().read,
                     [&] { return !CanSee(trial, instance, stranger.identity); })) {
      const Reply leak = trial.transcript.back();
      return Fail(stranger.name + " can still read it after being removed")
          .Showing("remove", removed)
          .Showing("read", leak)
          .Since(StatusOf(leak), "IsRefused");
    }
  }
  if (HasWord(membership.list->noun, "public") ||
      SaysAny(ProseOf(*membership.list->operation),
              "any user can|any user may|anyone can|anyone may|anybody can|everyone can|is "
              "public|are public"))
    return Withdraw("the document opens the list to others");
  // An empty list would look the same to anybody.
  if (ReadAll(trial, scope).items.empty()) {
    trial.Send(MemberCall(trial, membership, *membership.add, scope,
                          NewMember(trial, membership, scope, 1)));
  }
  const Listing theirs =
      TryReadAll(trial, {membership.list, instance, stranger.identity}, Json::Object());
  if (theirs.pages[0]->status() >= 500) throw Refusal(*theirs.pages[0]);
  if (theirs.ok() && ReadAll(trial, scope).items.empty())
    return Inconclusive(
        {Cause::kData, "the list is empty for its owner too", "give a third --identity"});
  if (theirs.items.empty()) return Pass(stranger.name + " saw nothing of it");
  return Fail(stranger.name + " can list the " + membership.list->noun +
              " of what is hidden from them")
      .Showing("read", Read(trial, instance, stranger.identity).reply)
      .Showing("list", theirs.pages[0], theirs.Summary())
      .RootedIn(membership.list->name + " is open to reads")
      .Since(StatusOf(theirs.pages[0]), "IsRefused");
}

}  // namespace members_only
}  // namespace

extern const Pattern kMembersOnly{"members-only", "permissions", members_only::Propose,
                                  members_only::Run};

}  // namespace gtest_mr::internal::explore
