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

Judgement Check(Trial& trial, const ListScope& scope, const Listing& all) {
  const Filter& filter = trial.filter();
  const std::vector<Json> values = DistinctSelectors(filter, scope, all);
  const auto read = [&](const std::vector<Json>& chosen) {
    return ReadAll(trial, scope, Selecting(scope.list->widest, filter, chosen));
  };
  for (std::size_t at = 1; at < std::min<std::size_t>(values.size(), 5); ++at) {
    const Listing a = read({values[0]});
    const Listing b = read({values[at]});
    if (!OnlyIn(a, b) || !OnlyIn(b, a) || !a.is_whole || !b.is_whole) continue;
    const Listing both = read({values[0], values[at]});
    Listing either = a;
    either.items.insert(either.items.end(), b.items.begin(), b.items.end());
    Judgement check = ExpectEach(both, Match::kLacks, both, [&](const View& item) {
      return !either.FindKey(both.KeyOf(item));
    });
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

        .RootedIn(scope.list->noun, root::kFilter, filter.parameter->name);
  }
  throw TooLittle(trial, scope, "no two values select different items");
}

Judgement Run(Trial& trial) { return OnStockedList(trial, Check); }

extern const Pattern kPattern{"values-unite", "sets", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::values_unite
