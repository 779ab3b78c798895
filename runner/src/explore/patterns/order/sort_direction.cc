// The keys of a sorted list run in the named direction.
#include <array>

#include "explore/patterns/order/sorting.h"

namespace gtest_mr::internal::explore::sort_direction {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    for (const Sort& sort : list.sorts) {
      if (sort.field.empty()) continue;
      proposals
          .On(list, SortName(sort),
              "sorting by " + Ticked(sort.field) + " puts its values in order",
              {{"sort", SortName(sort)}})
          .confidence = sort.is_certain ? "high" : "low";
    }
  }
}

// Only then can an order that minds the case differ from one that does not.
void AddCapitals(Trial& trial, const ListScope& scope, const Sort& sort) {
  const Field* const field = scope.can_make ? scope.list->resource->body.Find(sort.field) : nullptr;
  if (!sort.ignores_case || field == nullptr || !field->Is(trait::kFreeText)) return;
  std::array markers = {trial.NewMarker(), trial.NewMarker()};
  std::ranges::sort(markers);
  for (const std::string& text : {markers[0], Uppercase(markers[1])}) {
    CreateOptions options = scope.options;
    options.with[field->name] = text;
    TryMake(trial, *scope.list->resource, options);
  }
}

// Keys repeat, and equal ones stand together: they may be codes, which are sorted by their names.
bool AreGrouped(const Json& keys) {
  std::vector<Json> groups(keys.begin(), keys.end());
  groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
  return groups.size() < keys.size() &&
         std::set(groups.begin(), groups.end()).size() == groups.size();
}

// Under `order=author`, a list may follow the authors' own order, and not their ids.
bool IsLink(const List& list, const Sort& sort) {
  const Field* const key = list.item.Find(sort.field);
  return key != nullptr && key->reference.is_strong() && !key->Is(trait::kIdOrUuid);
}

bool IsReversedByMinus(const Sort& sort) {
  return !sort.reversed.IsNull() && SortName({sort.reversed, "", {}}) == "-" + SortName(sort);
}

Judgement Check(Trial& trial, const ListScope& scope, const Sort& sort, const Json& context) {
  const List& list = *scope.list;
  const Operand usual = ComparableKeys(trial, ReadAll(trial, scope, context), sort);
  bool is_telling = false;
  for (const bool is_reversed : {false, true}) {
    const Json& query = is_reversed ? sort.reversed : sort.query;
    if (query.IsNull()) continue;
    const Listing sorted = TryReadAll(trial, scope, Merged(context, query));
    if (!sorted.ok() && sort.is_certain) throw Refusal(*sorted.pages[0]);
    const Operand keys = ComparableKeys(trial, sorted, sort);
    // Where the document names no direction, either will do.
    const bool rises = sort.rises ? *sort.rises != is_reversed : Matches(keys, Match::kIsAscending);
    const Match due = rises ? Match::kIsAscending : Match::kIsDescending;
    const Match opposite = rises ? Match::kIsDescending : Match::kIsAscending;
    is_telling = is_telling || !Matches(usual, query.empty() ? opposite : due);
    Judgement failure =
        sorted.ok() ? Expect(keys, due) : Expect(StatusOf(sorted.pages[0]), Match::kIsSuccess);
    if (!failure.failed()) continue;
    failure
        .Meaning((query.empty() ? "" : "under " + QueryText(query) + ", ") + Ticked(sort.field) +
                 (!sort.rises ? " is in no order"
                  : rises     ? " does not rise"
                              : " does not fall"))
        .Showing("follow-up", sorted.pages[0], sorted.Summary())

        .RootedIn(list.noun, root::kOrder, sort.field);
    if (is_reversed && Matches(keys, opposite)) failure.RootedIn(list.noun, root::kDirection);
    if (!query.empty())
      failure.Confirmed(sorted.ok() && keys.value != usual.value, "it was seen to change no order");
    if (sorted.ok() && keys.value != usual.value && !Matches(keys, opposite) && IsLink(list, sort))
      return AskIfRequired(
          failure, "Should " + list.noun + " be sorted by the id in " + Ticked(sort.field) + "?");
    if (sort.is_certain) return failure;
    if (!sorted.ok() || keys.value == usual.value)
      return Excuse(failure, "it does not sort by " + Ticked(sort.field));
    // That a bare key sorts upwards is only a custom.
    if (!is_reversed && Matches(keys, opposite) && IsReversedByMinus(sort))
      return AskIfRequired(failure, "Should " + QueryText(query) + " sort upwards?");
    return !Matches(keys, opposite) && AreGrouped(keys.value)
               ? AskIfRequired(failure, "Should " + list.noun + " be sorted by the number in " +
                                            Ticked(sort.field) + "?")
               : failure;
  }
  if (!is_telling)
    return Inconclusive(
        TooLittle(trial, scope, "the keys that can be compared are in that order anyway"));
  return Pass(Counted(usual.value.size(), "key") + " were in order");
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const Sort& sort = SortOf(trial);
  const ListScope scope = StockedScope(trial, list);
  AddCapitals(trial, scope, sort);
  Judgement whole = Check(trial, scope, sort, list.widest);
  // One order stands for all under the filters. A search may rank by relevance, unless one is asked
  // for.
  if (whole.verdict != Verdict::kPass || sort.query.empty() || &sort != list.sorts.data())
    return whole;
  const std::vector<Json> queries =
      NarrowingQueries(trial, scope, ReadAll(trial, scope, list.widest), 2);
  const auto check = [&](Trial& part, std::size_t at) {
    Judgement narrow = Check(part, scope, sort, queries[at]);
    return narrow.failed() ? std::optional(narrow) : std::nullopt;
  };
  return FirstOfParts(trial, nullptr, queries.size(), check).value_or(whole);
}

extern const Pattern kPattern{"sort-direction", "order", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::sort_direction
