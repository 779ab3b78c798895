// Sorting changes the order of a list, and not its items.
#include "explore/patterns/order/ignored_sort.h"

namespace gtest_mr::internal::explore::sort_permutes {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    if (!list.sorts.empty() && !list.sorts[0].query.empty())
      proposals.On(list, "", "sorting keeps the same items");
  }
}

Judgement Check(Trial& trial, const ListScope& scope, const Json& context, const Listing& all) {
  RequireWhole(all);
  std::vector<std::pair<const Sort*, Json>> orders;
  for (const Sort& sort : scope.list->sorts) {
    for (const Json& query : {sort.query, sort.reversed}) {
      if (!query.IsNull()) orders.emplace_back(&sort, query);
    }
  }
  std::atomic<std::size_t> reordered = 0;
  const auto check = [&](Trial& part, std::size_t at) -> std::optional<Judgement> {
    const auto& [sort, query] = orders[at];
    const Listing sorted = TryReadAll(part, scope, Merged(context, query));
    if (!sorted.ok()) return std::nullopt;
    reordered += sorted.Keys() == all.Keys() ? 0U : 1U;
    Judgement failure = Expect(sorted.Items(), Match::kSameItemsAs, all.Items());
    if (!failure.failed()) return std::nullopt;
    failure.Meaning(QueryText(query) + " changes which items are listed");
    return ShowingBoth(failure, all, sorted).RootedIn(scope.list->noun, root::kOrder, sort->field);
  };
  if (const auto failure = FirstOfParts(trial, nullptr, orders.size(), check)) return *failure;
  if (reordered == 0) {
    return IgnoredAltogether(trial, scope, all)
        .value_or(Inconclusive(TooLittle(trial, scope, "no order differs from the usual one")));
  }
  return Pass(Counted(reordered, "other order") + " had the same " + all.Summary());
}

Judgement Run(Trial& trial) {
  const ListScope scope = StockedScope(trial, trial.list());
  const auto under = [&](const Json& query) {
    return Steadily(trial, scope, query,
                    [&](const Listing& all) { return Check(trial, scope, query, all); });
  };
  const Json widest = trial.list().widest;
  Judgement whole = under(widest);
  if (whole.verdict != Verdict::kPass) return whole;
  const std::vector<Json> queries =
      NarrowingQueries(trial, scope, ReadAll(trial, scope, widest), 1);
  Judgement narrow = queries.empty() ? whole : under(queries[0]);
  return narrow.failed() ? narrow : whole;
}

extern const Pattern kPattern{"sort-permutes", "order", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::sort_permutes
