// Another user cannot add to the members of an instance that is not theirs, or take one off.
#include "explore/patterns/permissions/secrecy.h"

namespace gtest_mr::internal::explore::foreign_membership {

void Propose(Proposals& proposals) {
  for (const Membership& membership : proposals.domain.memberships) {
    const Resource* const holder = GuardedHolder(membership);
    if (holder == nullptr) continue;
    proposals.On(*membership.list, "other", "another user cannot add a member",
                 {{"who", "other"}, {"resource", holder->name}}, {membership.add});
    if (membership.member.is_user) continue;
    proposals.On(*membership.list, "remove.other", "another user cannot remove a member",
                 {{"who", "other"}, {"resource", holder->name}, {"removes", true}},
                 {membership.add, membership.remove});
  }
}

Judgement Run(Trial& trial) {
  const Membership* const membership = trial.list().membership;

  const Stranger stranger = StrangerOf(trial);
  const ListScope scope{membership->list,
                        Make(trial, trial.resource(), SecretOptions(trial, trial.resource())),
                        trial.owner()};
  const bool removes = trial.Bound("removes") == Json(true);
  const Operation& write = removes ? *membership->remove : *membership->add;
  const std::string why = WhyReserved(trial, scope.holder, write, stranger);
  const Member member = NewMember(trial, *membership, scope, 0);
  Listing listing;
  if (removes) {
    const Reply added = AddMember(trial, scope, member);
    listing = ReadAll(trial, scope);
    if (EntriesOf(trial.domain, listing, member).empty()) throw Refusal(*added);
  }
  Call call = MemberCall(trial, *membership, write, scope, member);
  Reply reply;
  const std::size_t before = EntriesOf(trial.domain, listing, member).size();
  const auto expect_no_effect = [&](const std::string& identity) {
    call.identity = identity;
    reply = trial.Send(call);
    return ExpectEntries(trial, listing = ReadAll(trial, scope), member, before);
  };
  Judgement failure = expect_no_effect(stranger.identity);
  if (trial.Bound("allowed") == Json(true))
    return ExpectAllowed(stranger, failure.failed(), reply, "do it");
  if (!failure.failed()) {
    return expect_no_effect(trial.owner()).failed()
               ? Pass("only the owner could")
               : Inconclusive({Cause::kData, "the owner's same call had no effect either"});
  }
  const std::string deed = (removes ? "remove from the " : "add to the ") + scope.list->noun +
                           " of " + trial.owner() + "'s " + trial.resource().noun;
  failure.Meaning(stranger.name + " can " + deed)
      .Showing("follow-up", reply)
      .Showing("list", listing.pages[0], listing.Summary());
  return why.empty()
             ? AskIfAllowed(failure, "Should " + stranger.name + " be able to " + deed + "?")
             : failure.Saying(why);
}

std::string IfAllowed(const Json& bindings) {
  return std::string("another user can ") + (bindings.Has("removes") ? "remove" : "add") +
         " a member";
}

extern const Pattern kPattern{
    "foreign-membership", "permissions", Propose, Run, kWrites, "", IfAllowed};

}  // namespace gtest_mr::internal::explore::foreign_membership
