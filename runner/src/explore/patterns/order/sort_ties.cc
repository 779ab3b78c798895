// Items that tie on the first key of an order are ordered by the second.
#include "explore/patterns/order/sorting.h"

namespace gtest_mr::internal::explore::sort_ties {

constexpr std::size_t kMostPairs = 6;

// The parameter that takes the sort's key, if it takes several; or null.
const ListParameter* KeysListParameter(const List& list, const Sort& sort) {
  if (!sort.is_certain || sort.field.empty() || !sort.rises || sort.query.size() != 1)
    return nullptr;
  const auto& [name, value] = *sort.query.Members().begin();
  const ListParameter* const parameter = list.Find(name);
  const bool takes_many =
      parameter->IsList() || (parameter->Is(trait::kCommaSeparated) && !HasText(value.Text(), ","));
  return takes_many ? parameter : nullptr;
}

std::vector<const Sort*> SortsOf(const List& list) {
  std::vector<const Sort*> sorts;
  for (const Sort& sort : list.sorts) {
    if (KeysListParameter(list, sort) != nullptr) sorts.push_back(&sort);
  }
  return sorts;
}

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    if (SortsOf(list).size() > 1)
      proposals.On(list, "", "a second key orders what ties on the first");
  }
}

Json BothKeys(const Json& first, const Json& second) {
  return first.IsArray() ? Json::Array({first[0], second[0]})
                         : Json(first.Text() + "," + second.Text());
}

// Counts in `telling` the ties in which the second key differs.
std::optional<Judgement> Check(Trial& trial, const ListScope& scope, const Sort& first,
                               const Sort& second, bool is_reversed, std::size_t& telling) {
  const std::string& name = KeysListParameter(*scope.list, first)->name;
  const Json& second_query = is_reversed ? second.reversed : second.query;
  if (!second_query.Has(name)) return std::nullopt;
  const Json query = scope.list->widest.With(name, BothKeys(first.query[name], second_query[name]));
  const Listing sorted = TryReadAll(trial, scope, query);
  Listing none = sorted;
  none.items.clear();
  std::map<Json, Listing> ties;
  for (const View& item : sorted.items) {
    const Json key = ValueOf(*item, first.field);
    // A time may be kept more finely than it is shown.
    if (!key.IsNull() && !InstantOf(key))
      ties.try_emplace(key, none).first->second.items.push_back(item);
  }
  const bool rises = *second.rises != is_reversed;
  for (const auto& [key, tie] : ties) {
    Operand column = ComparableKeys(trial, tie, second);
    column.having = key;
    column.having_in = StepsTo(tie.items[0], first.field);
    const Json& keys = column.value;
    telling += keys.size() > 1 && keys[0] != keys[keys.size() - 1] ? 1U : 0U;
    Judgement ordered = Expect(column, rises ? Match::kIsAscending : Match::kIsDescending);
    if (!ordered.failed()) continue;
    return ordered
        .Meaning("under " + QueryText(query) + ", " + Ticked(second.field) + " does not " +
                 (rises ? "rise" : "fall") + " among equals")
        .Showing("follow-up", sorted.pages[0], sorted.Summary())
        .Saying("where " + Ticked(first.field) + " is " + Brief(key))
        .RootedIn(scope.list->noun, root::kOrder, second.field);
  }
  return std::nullopt;
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const ListScope scope = StockedScope(trial, list);
  const Listing all = ReadAll(trial, scope, list.widest);
  std::size_t pairs = 0;
  for (const Sort* const first : SortsOf(list)) {
    std::set<Json> keys;
    for (const View& item : all.items) keys.insert(ValueOf(*item, first->field));
    if (keys.size() == all.items.size()) continue;
    for (const Sort* const second : SortsOf(list)) {
      if (second->field == first->field || pairs == kMostPairs) continue;
      std::size_t telling = 0;
      for (const bool is_reversed : {false, true}) {
        if (const auto failure = Check(trial, scope, *first, *second, is_reversed, telling))
          return *failure;
      }
      pairs += telling > 0 ? 1 : 0;
    }
  }
  if (pairs == 0)
    throw TooLittle(trial, scope, "no two items tie on one key and differ in another");
  return Pass(Counted(pairs, "pair") + " of keys held");
}

extern const Pattern kPattern{"sort-ties", "order", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::sort_ties
