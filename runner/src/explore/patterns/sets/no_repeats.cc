// No page has the very same record twice, as it would after a careless join.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::no_repeats {

// Named entries that nobody adds to, and that are no events: settings or time zones, for example.
bool IsCatalogue(const List& list) {
  const auto is_fixed = [](const Resource* each) {
    return each == nullptr || each->create == nullptr;
  };
  return is_fixed(list.resource) && is_fixed(list.holder) && list.item.Find("name") != nullptr &&
         std::ranges::none_of(list.item.fields, &Field::IsTime);
}

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    const auto is_id = [&](const Field& field) { return IsOwnIdName(field.name, list.noun); };
    if (list.resource == nullptr && std::ranges::none_of(list.item.fields, is_id) &&
        !IsCatalogue(list))
      continue;
    proposals.On(list, "", "no item is listed twice");
    for (const Filter& filter : list.filters) {
      const Field* const field = list.item.Find(filter.field);
      const bool has_several = filter.takes_many && field != nullptr && field->IsList();
      if (has_several || (filter.kind == Filter::Kind::kSearch && list.resource != nullptr &&
                          list.resource->label != nullptr))
        proposals.OnFilter(
            list, filter,
            "an item that matches " + Ticked(filter.parameter->name) + " twice is listed once");
    }
  }
}

Judgement Check(Trial& trial, const ListScope& scope, const Listing& all) {
  const List& list = *scope.list;
  // Two entries of a log may be equal, if nothing in them is meant to tell them apart.
  Listing records = all;
  std::erase_if(records.items, [&](const View& item) {
    if (IsCatalogue(list) && ValueOf(*item, "name").IsString()) return false;
    if (list.resource != nullptr && !list.resource->stated.key.empty()) return false;
    return !IsOwnIdName(IdFieldOf(*item, list.noun), list.noun) &&
           (list.resource == nullptr || trial.MarkerIn((*item).Dump()).empty());
  });
  if (records.items.empty())
    throw TooLittle(trial, scope,
                    all.items.empty() ? "the list is empty" : "the list has no item with an id");
  Judgement once = Expect(records.Items(), Match::kHasNoRepeats);
  if (!once.failed()) return Pass(records.Summary() + ", each once");
  once.Meaning("an item is listed twice")
      .Showing("list", once.culprit.reply, all.Summary())
      .RootedIn(list.name, root::kListedTwice);
  return *records.FindKey(records.KeyOf(once.culprit)) == *once.culprit
             ? once
             : Excuse(once, "items that differ have one id, so that is not their own");
}

Judgement CheckUnderFilter(Trial& trial, const ListScope& scope, const Listing& all) {
  const Json query = MatchingTwice(trial.filter(), scope, all);
  if (query.IsNull()) throw TooLittle(trial, scope, "no item could match it twice");
  Listing matches;
  trial.AwaitBriefly(*scope.list->operation,
                     [&] { return !(matches = ReadAll(trial, scope, query)).items.empty(); });
  return Check(trial, scope, matches);
}

Judgement Run(Trial& trial) {
  return OnStockedList(trial, trial.Bound("parameter").IsNull() ? Check : CheckUnderFilter);
}

extern const Pattern kPattern{"no-repeats", "sets", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::no_repeats
