// Several values of one filter give the items that any of them gives.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::values_unite {

void Propose(Proposals& proposals) {
  for (const auto& [list, filter] : proposals.Filters()) {
    if (!filter.takes_many || filter.parameter->Is(trait::kAllOf)) continue;
    proposals.OnFilter(
        list, filter,
        "several values of " + Ticked(filter.parameter->name) + " give what any of them gives");
  }
}

// `both` is to have the items of `a` and `b`, and no others.
Judgement Compare(const Filter& filter, const Listing& a, const Listing& b, const Listing& both) {
  Listing either = a;
  either.items.insert(either.items.end(), b.items.begin(), b.items.end());
  Judgement check = ExpectEach(both, Match::kLacks, both,
                               [&](const View& item) { return !either.FindKey(both.KeyOf(item)); });
  const bool extra = check.failed();
  if (!extra && both.is_whole) check = ExpectEach(both, Match::kContains, either);
  if (!check.failed()) return Pass("two values gave the items of both");
  // An item can have several tags, so a list of them may as well ask for all.
  const bool may_intersect =
      ValueOf(*check.culprit, filter.field).IsArray() && !filter.parameter->Is(trait::kAnyOf);
  if (may_intersect && !OnlyIn(both, a) && !OnlyIn(both, b))
    return Withdraw("several values ask for the items that have all of them");
  return check
      .Meaning("two values of " + Ticked(filter.parameter->name) +
               (extra ? " give an item that neither gives alone"
                      : " leave out an item that one of them gives alone"))
      .Showing("source", a.pages[0], a.Summary())
      .Showing("source", b.pages[0], b.Summary())
      .Showing("follow-up", both.pages[0], both.Summary())
      .RootedIn(both.list->noun, root::kFilter, filter.parameter->name);
}

Judgement Check(Trial& trial, const ListScope& scope, const Listing& all) {
  const Filter& filter = trial.filter();
  const std::vector<Json> values = DistinctSelectors(filter, scope, all);
  const auto selecting = [&](const std::vector<Json>& chosen) {
    return Selecting(scope.list->widest, filter, chosen);
  };
  for (std::size_t at = 1; at < std::min<std::size_t>(values.size(), 5); ++at) {
    const Listing a = ReadAll(trial, scope, selecting({values[0]}));
    const Listing b = ReadAll(trial, scope, selecting({values[at]}));
    if (!OnlyIn(a, b) || !OnlyIn(b, a) || !a.is_whole || !b.is_whole) continue;
    Judgement repeated =
        Compare(filter, a, b, ReadAll(trial, scope, selecting({values[0], values[at]})));
    if (!repeated.failed() || !filter.parameter->IsList() ||
        !filter.parameter->Is(trait::kCommaSeparated))
      return repeated;
    // Its schema asks for the parameter twice, and its description for one text.
    const Listing joined =
        TryReadAll(trial, scope, selecting({values[0].Text() + "," + values[at].Text()}));
    Judgement other = joined.ok() ? Compare(filter, a, b, joined) : repeated;
    return other.failed() ? repeated : other;
  }
  throw TooLittle(trial, scope, "no two values select different items");
}

Judgement Run(Trial& trial) { return OnStockedList(trial, Check); }

extern const Pattern kPattern{"values-unite", "sets", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::values_unite
