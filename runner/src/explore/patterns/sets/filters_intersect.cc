// Two filters together give the items that each gives alone.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::filters_intersect {

constexpr std::size_t kMostPairs = 28;
constexpr std::size_t kMostValues = 3;

std::vector<const Filter*> FiltersOf(const List& list) {
  std::vector<const Filter*> filters = PlainFilters(list);
  std::erase_if(filters, [](const Filter* filter) {
    return filter->parameter->clause && filter->parameter->clause->conjunction.empty();
  });
  const Filter* const search = FindBy(list.filters, Filter::Kind::kSearch, &Filter::kind);
  if (search != nullptr && search->is_certain) filters.insert(filters.begin(), search);
  return filters;
}

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    if (FiltersOf(list).size() < 2 || list.Is(trait::kUnitesFilters)) continue;
    proposals.On(list, "", "two filters together give what both give alone");
  }
}

struct Selection {
  Json value;
  Listing listing;
};

std::vector<Selection> SelectionsOf(Trial& trial, const ListScope& scope, const Filter& filter,
                                    const Listing& all) {
  std::vector<Selection> selections;
  const std::vector<Json> values = DistinctSelectors(filter, scope, all);
  for (std::size_t at = 0;
       at < std::min(values.size(), 2 * kMostValues) && selections.size() < kMostValues; ++at) {
    Listing listing = TryReadAll(trial, scope, Selecting(scope.list->widest, filter, {values[at]}));
    if (listing.is_whole && !listing.items.empty() && OnlyIn(all, listing))
      selections.push_back({values[at], std::move(listing)});
  }
  return selections;
}

// Nothing if they agree, or say nothing: each must leave out something that the other gives.
std::optional<Judgement> Combine(Trial& trial, const ListScope& scope, const Json& query,
                                 const Selection& a, const Selection& b, bool& is_telling) {
  if (!OnlyIn(a.listing, b.listing) || !OnlyIn(b.listing, a.listing)) return std::nullopt;
  const Listing both = TryReadAll(trial, scope, query);
  if (!both.ok()) return std::nullopt;
  is_telling = true;
  // One filter may bring in what the other leaves out by default, so an item of neither may come.
  const auto is_in = [](const Selection& selection, const View& item) {
    return static_cast<bool>(selection.listing.FindKey(selection.listing.KeyOf(item)));
  };
  Listing either = a.listing;
  either.items.insert(either.items.end(), b.listing.items.begin(), b.listing.items.end());
  Judgement check = ExpectEach(both, Match::kLacks, either,
                               [&](const View& item) { return is_in(a, item) != is_in(b, item); });
  const bool extra = check.failed();
  if (!extra)
    check = ExpectEach(both, Match::kContains, a.listing,
                       [&](const View& item) { return is_in(b, item); });
  if (!check.failed()) return std::nullopt;
  return check
      .Meaning(QueryText(query) + (extra ? " gives an item that one filter alone leaves out"
                                         : " leaves out an item that each filter alone gives"))
      .Showing("source", a.listing.pages[0], a.listing.Summary())
      .Showing("source", b.listing.pages[0], b.listing.Summary())
      .Showing("follow-up", both.pages[0], both.Summary())

      .RootedIn(scope.list->noun, root::kFiltersTogether);
}

// Two spellings of one filter, of which a service takes just one.
bool AreAliases(const Filter& a, const Filter& b) {
  const std::string one = StemOf(a.parameter->name);
  const std::string other = StemOf(b.parameter->name);
  return one == other || (a.kind == b.kind && !a.field.empty() && a.field == b.field &&
                          (one.ends_with(other) || other.ends_with(one)));
}

Judgement Check(Trial& trial, const ListScope& scope, const Listing& all) {
  const std::vector<const Filter*> filters = FiltersOf(*scope.list);
  std::vector<std::vector<Selection>> selections;
  selections.reserve(filters.size());
  for (const Filter* const filter : filters)
    selections.push_back(SelectionsOf(trial, scope, *filter, all));
  // Only on what the whole list shows, since a filter may widen it.
  for (std::vector<Selection>& each : selections) {
    std::erase_if(each, [&](const Selection& selection) {
      return static_cast<bool>(OnlyIn(selection.listing, all));
    });
  }
  std::size_t pairs = 0;
  for (std::size_t first = 0; first < filters.size(); ++first) {
    for (std::size_t second = first + 1; second < filters.size() && pairs < kMostPairs; ++second) {
      if (AreAliases(*filters[first], *filters[second])) continue;
      bool is_telling = false;
      for (std::size_t at = 0;
           at < selections[first].size() * selections[second].size() && !is_telling; ++at) {
        const Selection& a = selections[first][at % selections[first].size()];
        const Selection& b = selections[second][at / selections[first].size()];
        const Json query = Selecting(Selecting(scope.list->widest, *filters[first], {a.value}),
                                     *filters[second], {b.value});
        if (const auto failure = Combine(trial, scope, query, a, b, is_telling)) return *failure;
      }
      pairs += is_telling ? 1 : 0;
    }
  }
  if (pairs == 0)
    throw TooLittle(trial, scope, "no two filters each left out an item that the other gave");
  return Pass(Counted(pairs, "pair") + " of filters intersected");
}

Judgement Run(Trial& trial) { return OnStockedList(trial, Check); }

extern const Pattern kPattern{"filters-intersect", "sets", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::filters_intersect
