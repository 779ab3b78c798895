// A switch such as `include_archived` adds items of that kind to a list, and takes none away.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::include_switch {

void Propose(Proposals& proposals) {
  for (const auto& [list, filter] : proposals.Filters()) {
    if (filter.kind != Filter::Kind::kInclude) continue;
    proposals.OnFilter(list, filter, Ticked(filter.parameter->name) + " only adds items");
  }
}

// Whether the item is of the kind that the switch is about: by its flag, or by the name of a state
// or of its type.
bool IsOfKind(const Domain& domain, const Filter& filter, const Json& item) {
  if (!filter.field.empty()) return ValueOf(item, filter.field) == Json(true);
  const Words type = WordsOf(ValueOf(item, "type").IsString() ? item["type"].AsString() : "");
  if (!type.empty() && StemOf(type[0]) == filter.included_state) return true;
  const Json fields = Flattened(item);
  return std::ranges::any_of(fields.Members(), [&](const Json::Member& field) {
    return domain.NameIs(field.key, trait::kState) && field.value.IsString() &&
           StemOf(field.value.AsString()) == filter.included_state;
  });
}

// The same items come either way, but without some member if the switch is off.
bool ChoosesFields(const Listing& on, const Listing& off) {
  return !OnlyIn(on, off) && std::ranges::any_of(on.items, [&](const View& item) {
    return Flattened(*off.FindKey(on.KeyOf(item))).size() < Flattened(*item).size();
  });
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const Filter& filter = trial.filter();
  const std::string& name = filter.parameter->name;
  const ListScope scope = StockedScope(trial, list);
  return Steadily(trial, scope, list.widest.With(name, true), [&](const Listing& on) -> Judgement {
    const Listing off = ReadAll(trial, scope, list.widest.With(name, false));
    const auto wrong = [&](Judgement& failure, const char* value, const char* what) {
      return ShowingBoth(failure.Meaning(Ticked(name + value) + what), on, off)
          .RootedIn(list.noun, root::kFilter, name);
    };
    const auto is_of_kind = [&](const View& item) { return IsOfKind(trial.domain, filter, *item); };
    Judgement check = ExpectEach(on, Match::kContains, off);
    if (check.failed() && on.is_whole) return wrong(check, "=true", " takes an item away");
    check = ExpectEach(off, Match::kLacks, off, is_of_kind);
    if (!check.failed()) check = ExpectEach(off, Match::kLacks, on, is_of_kind);
    if (check.failed()) {
      Judgement failure = wrong(check, "=false", " still gives such an item");
      if (ChoosesFields(on, off)) return Excuse(failure, "it adds fields, and no items");
      // What is published or public may be added only where it is another user's.
      const Field* const flag = list.item.Find(filter.field);
      if (!OnlyIn(on, off) && flag != nullptr && flag->Is(trait::kOpens))
        return AskIfRequired(failure, "Should " + Ticked(name + "=false") +
                                          " leave out the caller's own " + list.noun + "?");
      return failure.Confirmed(static_cast<bool>(OnlyIn(on, off)), "it was seen to add no item");
    }
    // Another state may hide one, unless none of its kind shows at all.
    const bool shows_none =
        on.is_whole && !on.items.empty() && std::ranges::none_of(on.items, is_of_kind);
    for (const InstancePtr& own : scope.stock) {
      if (!shows_none || !is_of_kind(own->seen)) continue;
      check = ExpectListing(on, Match::kContains, *own);
      if (check.failed()) return wrong(check, "=true", " gives no such item");
    }
    if (!OnlyIn(on, off)) throw TooLittle(trial, scope, Ticked(name) + " adds no item");
    return Pass("it added " + Counted(on.items.size() - off.items.size(), "item"));
  });
}

extern const Pattern kPattern{"include-switch", "sets", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::include_switch
