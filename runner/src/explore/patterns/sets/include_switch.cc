// A switch such as `include_archived` adds items of that kind to a list, and takes none away.
#include <algorithm>

#include "explore/patterns/selecting.h"

namespace gtest_mr::internal::explore {
namespace {
namespace include_switch {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    for (const Filter& filter : list.filters) {
      if (filter.kind != Filter::Kind::kInclude) continue;
      const std::string& name = filter.parameter->name;
      proposals.OnFilter(list, filter, Ticked(name) + " only adds items");
    }
  }
}

// Whether the item is of the kind that the switch is about: by its flag, or by the name of a state.
bool IsOfKind(const Filter& filter, const Json& item) {
  if (!filter.field.empty()) return ValueOf(item, filter.field) == Json(true);
  const std::string kind = StemBut(filter.parameter->name, "include show with");
  const Json fields = Flattened(item);
  return std::ranges::any_of(fields.Members(), [&](const Json::Member& field) {
    return HasWord(field.key, "status state") && field.value.IsString() &&
           StemOf(field.value.AsString()) == kind;
  });
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const Filter& filter = list.FilterOn(trial.BoundText("parameter"));
  const std::string& name = filter.parameter->name;
  const ListScope scope = StockedScope(trial, list);
  return Steadily(trial, scope, Widest(list).With(name, true), [&](const Listing& on) -> Judgement {
    const Listing off = ReadAll(trial, scope, Widest(list).With(name, false));
    const auto wrong = [&](const std::string& message, const View& item, const Listing& listing,
                           const char* matcher) {
      Judgement failure = Fail(message);
      return ShowingBoth(failure, on, off)
          .Saying("the item: " + Brief(*item))
          .RootedIn(list.noun + " filter " + name)
          .Since(listing.Column(), matcher, listing.Cell(item));
    };
    if (const View lost = OnlyIn(off, on); lost && on.is_whole)
      return wrong(Ticked(name + "=true") + " takes an item away", lost, on, "Contains");
    for (const View& item : off.items) {
      if (IsOfKind(filter, *item))
        return wrong(Ticked(name + "=false") + " still gives such an item", item, off, "Lacks");
    }
    for (const InstancePtr& own : scope.stock) {
      if (!on.is_whole || !IsOfKind(filter, *own->seen) || on.Find(*own) || on.items.empty())
        continue;
      // Another state may hide it, unless none of its kind shows at all.
      if (std::ranges::any_of(on.items, [&](const View& item) { return IsOfKind(filter, *item); }))
        continue;
      return wrong(Ticked(name + "=true") + " gives no such item", own->seen, on, "Contains");
    }
    if (!OnlyIn(on, off)) throw TooLittle(trial, scope, Ticked(name) + " adds no item");
    return Pass("it added " + Counted(on.items.size() - off.items.size(), "item"));
  });
}

}  // namespace include_switch
}  // namespace

extern const Pattern kIncludeSwitch{"include-switch", "sets", include_switch::Propose,
                                    include_switch::Run, /*writes=*/false};

}  // namespace gtest_mr::internal::explore
