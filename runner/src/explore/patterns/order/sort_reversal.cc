// The other direction gives the keys in reverse. Items with one key may keep their order.
#include "explore/patterns/order/sorting.h"

namespace gtest_mr::internal::explore::sort_reversal {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    for (const Sort& sort : list.sorts) {
      if (sort.reversed.IsNull() || (sort.field.empty() && sort.query.size() > 1)) continue;
      proposals
          .On(list, SortName(sort),
              "the other direction reverses " +
                  (sort.field.empty() ? "the list" : Ticked(sort.field)),
              {{"sort", SortName(sort)}})
          .confidence = sort.is_certain ? "high" : "low";
    }
  }
}

// Items without a key may come last both ways.
Operand KeysOf(const Listing& listing, const std::string& field) {
  if (field.empty()) return listing.Items();
  Json keys = Json::Array();
  for (const View& item : listing.items) {
    const Json key = ValueOf(*item, field);
    if (!key.IsNull() && key != Json(""))
      keys.Append(key.IsString() ? Json(Lowercase(key.AsString())) : key);
  }
  return ComparableColumn(listing, field, std::move(keys));
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const Sort& sort = SortOf(trial);
  const ListScope scope = StockedScope(trial, list);
  const Json query = Merged(list.widest, sort.query);
  if (!sort.is_certain && !TryReadAll(trial, scope, query).ok())
    return Withdraw("it does not sort by " + Ticked(sort.field));
  return Steadily(trial, scope, query, [&](const Listing& source) -> Judgement {
    const Listing follow_up = ReadAll(trial, scope, Merged(list.widest, sort.reversed));
    const Operand forwards = KeysOf(source, sort.field);
    const Operand backwards = KeysOf(follow_up, sort.field);
    const Json& keys = forwards.value;
    const Json& reversed = backwards.value;
    RequireWhole(source);
    if (std::set<Json>(keys.begin(), keys.end()).size() < 2)
      throw TooLittle(trial, scope, "fewer than two keys differ");
    Judgement failure = Expect(backwards, Match::kIsReverseOf, forwards);
    if (!failure.failed()) return Pass(Counted(keys.size(), "key") + " were reversed");
    if (sort.field.empty())
      return Inconclusive({Cause::kRelation,
                           "the order is not reversed, but its key is unknown and may have ties"});
    if (!sort.is_certain && keys == reversed)
      return Withdraw("it does not sort by " + Ticked(sort.field));
    // A guessed spelling of the direction may be ignored, which leaves the usual order.
    if (!sort.is_certain && ReadAll(trial, scope, list.widest).Keys() == follow_up.Keys())
      return Withdraw("it does not understand " + QueryText(sort.reversed));
    // The key itself may have changed between the reads.
    if (KeysOf(ReadAll(trial, scope, query), sort.field).value != keys)
      throw Undecided{Cause::kEnvironment, Ticked(sort.field) + " changes between two reads"};
    failure.Meaning(QueryText(sort.reversed) + " is not the reverse of " + QueryText(sort.query));
    ShowingBoth(failure, source, follow_up)
        .Saying("source keys: " + Brief(keys))
        .Saying("follow-up keys: " + Brief(reversed));
    return keys == reversed ? failure.RootedIn(list.noun, root::kDirection)
                            : failure.RootedIn(list.noun, root::kOrder, sort.field);
  });
}

extern const Pattern kPattern{"sort-reversal", "order", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::sort_reversal
