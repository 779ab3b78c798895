// A parent's count of its children or members follows what is added and removed, also if a
// removal is repeated.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::parent_count {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    const Membership* const membership = list.membership;
    const Resource* const child = list.resource;
    const bool has_children = child != nullptr && child->create != nullptr &&
                              child->remove != nullptr && child->parent == list.holder;
    const std::string& counter = list.counter;
    if (counter.empty() || (membership == nullptr && !has_children)) continue;
    proposals.On(list, "", Ticked(counter) + " follows what is added and removed", Json::Object(),
                 {has_children ? child->create : membership->add,
                  has_children ? child->remove : membership->remove, list.holder->read});
  }
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const std::string& counter = list.counter;

  const Membership* const membership = list.membership;
  const ListScope scope =
      membership != nullptr ? MembershipScope(trial, *membership)
                            : ListScope{&list, NewParentFor(trial, *list.resource), trial.owner()};
  InstancePtr child;
  Member member;
  if (membership != nullptr) member = NewMember(trial, *membership, scope, 0);
  const std::function<Reply()> add = [&] {
    if (membership != nullptr) return AddMember(trial, scope, member);
    const Json pins = ListedWhen(trial, *list.resource);
    return (child = Make(trial, *list.resource, {.with = pins, .parent = scope.holder}))->created;
  };
  const std::function<Reply()> remove = [&] {
    return membership != nullptr ? RemoveMember(trial, scope, member) : Delete(trial, child);
  };
  const auto count = [&] {
    return NumberOf(ValueOf(*Reread(trial, scope.holder), counter)).value_or(0);
  };
  // The count may include what the list leaves out, such as the owner, but always by as much.
  const double at_first = count();
  const double gap = at_first - static_cast<double>(ReadAll(trial, scope).items.size());
  Reply refusal;
  bool has_written = false;
  for (const auto* const write : {&add, &add, &remove, &remove}) {
    const View before = scope.holder->seen;
    const Reply reply = (*write)();
    if (!reply->ok() && write == &add && count() == 0) throw Refusal(*reply);
    if (!reply->ok() && refusal == nullptr) refusal = reply;
    has_written = has_written || reply->ok();
    Listing listing;
    Judgement agrees = Eventually(trial, *list.holder->read, [&] {
      const View holder = Reread(trial, scope.holder);
      listing = ReadAll(trial, scope);
      return Expect(At(holder, counter), Match::kReadsBackAs,
                    Constant(NumberAsJson(gap + static_cast<double>(listing.items.size()))));
    });
    if (!agrees.failed()) continue;
    if (!list.Is(trait::kCounterDescribed) && count() == 0)
      return Withdraw(Ticked(counter) + " stays 0, and the document does not say what it counts");

    if (child != nullptr && write == &remove && listing.Find(*child))
      return Withdraw("a deleted one stays listed");
    return agrees.Meaning(Ticked(counter) + " no longer agrees with the list")
        .Showing("before", before.reply, FieldIs(*before, counter))
        .Showing("write", reply)
        .Showing("after", scope.holder->seen.reply, FieldIs(*scope.holder->seen, counter))
        .Showing("list", listing.pages[0], listing.Summary());
  }
  if (!has_written) throw Refusal(*refusal);
  return Pass("it followed two additions and two removals");
}

extern const Pattern kPattern{"parent-count", "sets", Propose, Run};

}  // namespace gtest_mr::internal::explore::parent_count
