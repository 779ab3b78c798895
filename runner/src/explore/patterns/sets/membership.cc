// A member that is added is listed once, and one that is removed is not. The others stay.
#include "explore/crafter/members.h"
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {
namespace {
namespace membership {

void Propose(Proposals& proposals) {
  for (const Membership& membership : proposals.domain.memberships) {
    proposals.On(*membership.list, "", "a member that is added is listed, until it is removed",
                 Json::Object(), {membership.add, membership.remove});
  }
}

class Check {
 public:
  Check(Trial& trial, const Membership& membership)
      : trial_(trial), membership_(membership), site_(MembershipSite(trial, membership)) {}

  Judgement Whole() {
    std::vector<Member> members;
    for (int index = 0; index < 2; ++index) {
      const Member member = NewMember(trial_, membership_, site_, index);
      if (Count(member) > 0) continue;
      if (!Send(*membership_.add, member)) continue;
      if (!Becomes(member, 1)) return NotAdded(member);
      members.push_back(member);
    }
    if (members.empty())
      throw write_ == nullptr ? Undecided{Cause::kData, "each user was a member already"}
                              : Refusal(*write_);
    // A POST may lawfully add a second entry.
    if (membership_.add->method == "PUT" && Send(*membership_.add, members[0]) &&
        Count(members[0]) != 1) {
      return Miscounted(members[0], 1, "adding again");
    }
    if (!Send(*membership_.remove, members[0])) throw Refusal(*write_);
    if (!Becomes(members[0], 0)) return Miscounted(members[0], 0, "removing");
    Send(*membership_.remove, members[0]);
    if (Count(members[0]) != 0) return Miscounted(members[0], 0, "removing again");
    if (members.size() > 1 && Count(members[1]) != 1)
      return Miscounted(members[1], 1, "removing another");
    if (Send(*membership_.add, members[0]) && !Becomes(members[0], 1))
      return Miscounted(members[0], 1, "adding back");
    for (const Member& member : members) Send(*membership_.remove, member);
    return Pass(Counted(members.size(), "member") + " came and went");
  }

 private:
  bool Send(const Operation& operation, const Member& member) {
    write_ = trial_.Send(MemberCall(trial_, membership_, operation, site_, member));
    return write_->ok() && write_->status() != 202;
  }

  std::size_t Count(const Member& member) {
    listing_ = ReadAll(trial_, site_);
    RequireWhole(listing_);
    return EntriesOf(listing_, member).size();
  }

  bool Becomes(const Member& member, std::size_t count) {
    return trial_.Await(*site_.list->operation, [&] { return Count(member) == count; });
  }

  Judgement Miscounted(const Member& member, std::size_t wanted, const std::string& doing) const {
    const std::size_t count = EntriesOf(listing_, member).size();
    Judgement failure = Fail("after " + doing + ", the member is " +
                             (count == 0    ? "not listed"
                              : wanted == 0 ? "still listed"
                                            : "listed " + Counted(count, "time")));
    failure.Showing("write", write_)
        .Showing("list", listing_.pages[0], listing_.Summary())
        .Saying("the member: " + Brief(member.key));
    if (count > 1 && wanted > 0) return failure.Since(listing_.Column(), "HasNoRepeats");
    return failure.Since(
        TextOf(listing_.pages[0]), wanted == 0 ? "LacksSubstr" : "HasSubstr",
        Constant(member.thing == nullptr ? member.key : Json(member.thing->marker)));
  }

  // An operation that does not say that it adds may do something only for some users.
  Judgement NotAdded(const Member& member) const {
    const Judgement failure = Miscounted(member, 1, "adding");
    const std::string prose = ProseOf(*membership_.add);
    if (!membership_.member.is_user || WordsOf(prose).empty() ||
        HasWord(prose, "add assign grant put"))
      return failure;
    return Ask(failure, "Should " + membership_.add->Name() + " put any user on the list?",
               /*holds_if_yes=*/true);
  }

  Trial& trial_;
  const Membership& membership_;
  const Site site_;
  Reply write_;
  Listing listing_;
};

Judgement Run(Trial& trial) {
  const Membership* const membership = trial.domain.MembershipOf(trial.list());
  return membership == nullptr ? Withdraw("the document no longer has that membership")
                               : Check(trial, *membership).Whole();
}

}  // namespace membership
}  // namespace

extern const Pattern kMembershipAddRemove{"membership", "sets", membership::Propose,
                                          membership::Run};

}  // namespace gtest_mr::internal::explore
