// No page has the very same record twice, as it would after a careless join.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::no_repeats {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    const auto is_id = [&](const Field& field) { return IsOwnIdName(field.name, list.noun); };
    if (list.resource != nullptr || std::ranges::any_of(list.item.fields, is_id))
      proposals.On(list, "", "no item is listed twice");
  }
}

Judgement Check(Trial& trial, const ListScope& scope, const Listing& all) {
  const List& list = *scope.list;
  // Two entries of a log may be equal, if nothing in them is meant to tell them apart.
  Listing records = all;
  std::erase_if(records.items, [&](const View& item) {
    return !IsOwnIdName(IdFieldOf(*item, list.noun), list.noun) &&
           (list.resource == nullptr || trial.MarkerIn((*item).Dump()).empty());
  });
  if (records.items.empty()) throw TooLittle(trial, scope, "the list has no item with an id");
  Judgement once = Expect(records.Items(), Match::kHasNoRepeats);
  if (!once.failed()) return Pass(records.Summary() + ", each once");
  once.Meaning("an item is listed twice")
      .Showing("list", once.culprit.reply, all.Summary())
      .RootedIn(list.name, root::kListedTwice);
  return *records.FindKey(records.KeyOf(once.culprit)) == *once.culprit
             ? once
             : Excuse(once, "items that differ have one id, so that is not their own");
}

Judgement Run(Trial& trial) { return OnStockedList(trial, Check); }

extern const Pattern kPattern{"no-repeats", "sets", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::no_repeats
