// Small pages share no item, and together have all that large ones have: by number, offset, cursor
// or link, and also under a filter or an order.
#include <algorithm>

#include "explore/analyst/page_links.h"
#include "explore/analyst/shapes.h"
#include "explore/verifier/matchers.h"
#include "explore/patterns/selecting.h"

namespace gtest_mr::internal::explore {
namespace {
namespace pages {

constexpr std::size_t kMostPages = 14;
constexpr std::size_t kMostOrders = 8;

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    const Paging& paging = list.paging;
    if (paging.kind == Paging::Kind::kNone && !paging.has_links) continue;
    proposals.On(list, "", "pages share no item, and together have all");
    if (paging.has_links && paging.kind != Paging::Kind::kNone)
      proposals.On(list, "links", "the links to next pages lead through all items",
                   {{"links", true}});
    if (!PlainFilters(list).empty())
      proposals.On(list, "filtered", "pages under a filter share no item, and together have all",
                   {{"under", "filter"}});
    if (!list.sorts.empty() && !list.sorts[0].query.empty() && list.sorts[0].is_certain)
      proposals.On(list, "sorted", "pages in an order share no item, and together have all",
                   {{"under", "order"}});
  }
}

std::optional<Judgement> CheckWalk(Trial& trial, const ListScope& scope, const Json& query,
                                   const Listing& all, const Listing& walk) {
  const auto wrong = [&](const std::string& message) {
    Judgement failure = Fail(message).RootedIn(scope.list->Kind() + " paging");
    return failure.Showing("source", all.pages[0], all.Summary());
  };
  std::map<std::string, Reply> first_seen;
  const Json keys = all.Keys();
  for (const View& item : walk.items) {
    const auto [earlier, is_new] = first_seen.emplace(walk.KeyOf(item), item.reply);
    if (is_new || std::ranges::count(keys, Json(earlier->first)) != 1) continue;
    Operand so_far = walk.Column();
    so_far.replies.erase(std::ranges::find(so_far.replies, item.reply) + 1, so_far.replies.end());
    return wrong("two pages share an item")
        .Showing("page", earlier->second)
        .Showing("page", item.reply)
        .Saying("in both: " + Brief(*item))
        .Since(so_far, "HasNoRepeats");
  }
  // A walk that was cut short must match the start, provided that the order is stable.
  Listing due = all;
  if (!walk.is_whole) {
    if (Mismatch(ReadAll(trial, scope, query).Keys(), "SameSequenceAs", keys)) return std::nullopt;
    due.items.resize(std::min(due.items.size(), walk.items.size()));
  }
  if (const View missing = OnlyIn(due, walk)) {
    return wrong("the pages together lack an item")
        .Showing("first page", walk.pages.front(), walk.Summary())
        .Showing("last page", walk.pages.back())
        .Saying("missing: " + Brief(*missing))
        .Since(walk.Column(), "Contains", all.Cell(missing));
  }
  if (const View extra = OnlyIn(walk, all); extra && all.is_whole) {
    return wrong("a small page has an item that the large ones lack")
        .Showing("page", extra.reply)
        .Saying("the item: " + Brief(*extra))
        .Since(all.Column(), "Contains", walk.Cell(extra));
  }
  for (const Sort& sort : scope.list->sorts) {
    const bool is_asked = Merged(query, sort.query) == query ||
                          (!sort.reversed.IsNull() && Merged(query, sort.reversed) == query);
    if (!is_asked || sort.field.empty() || sort.query.empty() || !walk.is_whole || !all.is_whole)
      continue;
    const Operand small = walk.Column(sort.field);
    const Operand large = all.Column(sort.field);
    if (Mismatch(small.Value(), "SameItemsAs", large.Value()) ||
        !Mismatch(small.Value(), "SameSequenceAs", large.Value()))
      continue;
    return wrong("small pages give the keys in another order than a large one")
        .Showing("first page", walk.pages.front(), walk.Summary())
        .Saying("in small pages: " + Brief(small.Value()))
        .Since(small, "SameSequenceAs", large);
  }
  return std::nullopt;
}

// Whether the document says of a switch that the next page may be empty all the same.
bool MayPromiseInVain(const Schema* schema, int depth) {
  const Schema& object = Concrete(schema);
  if (object.Is(Schema::kBoolean)) return HasWord(object.description, "may might full");
  return depth < 3 && std::ranges::any_of(object.properties, [&](const Schema::Property& member) {
           return MayPromiseInVain(member.schema, depth + 1);
         });
}

// A reply's own word on whether more follows.
std::optional<Judgement> CheckPromises(const Listing& walk) {
  for (std::size_t at = 0; at + 1 < walk.pages.size(); ++at) {
    const Reply& next = walk.pages[at + 1];
    const std::optional<bool> promised = NextOf(*walk.list, *walk.pages[at]).says_more;
    const auto first = std::ranges::find(walk.items, next, &View::reply);
    const bool is_new = first != walk.items.end() && walk.FindKey(walk.KeyOf(*first)).reply == next;
    if (!promised || !next->ok() || *promised == is_new) continue;
    if (*promised && MayPromiseInVain(walk.list->envelope, 0)) continue;
    return Fail(is_new ? "a page says that it is the last, and another follows"
                       : "the last page says that more follow")
        .Showing("page", walk.pages[at])
        .Showing("next page", next, is_new ? "has " + Brief(**first) : "nothing new")
        .RootedIn(walk.list->Kind() + " paging");
  }
  return std::nullopt;
}

// What the replies offer, and the document did not mention.
void SuggestMore(const Trial& trial, const Listing& walk, Judgement& judgement) {
  const List& list = *walk.list;
  if (trial.hypothesis().bindings.size() > 1) return;
  for (const Header& header : walk.pages[0]->exchange.response.headers) {
    if (HasWord(header.name, "total")) {
      judgement.suggestions.push_back(HypothesisOf("totals", list.name, "",
                                                   "totals do not depend on the page",
                                                   {list.operation}, {{"list", list.name}}));
    } else if (EqualsIgnoringCase(header.name, "Link") && list.paging.kind != Paging::Kind::kNone) {
      judgement.suggestions.push_back(HypothesisOf(
          "pages", list.name, "links", "the links to next pages lead through all items",
          {list.operation}, {{"list", list.name}, {"links", true}}));
    }
  }
}

Judgement Check(Trial& trial, const ListScope& scope, const Json& query, const Listing& all) {
  const Paging& paging = scope.list->paging;
  const auto count = std::ssize(all.items);
  // The last sizes reach the end of a longer list, and fill its last page.
  std::vector<std::int64_t> sizes = {2, 1, 3};
  if (count > 2 * static_cast<std::int64_t>(kMostPages))
    sizes = {2, std::min<std::int64_t>(count / 4, 20)};
  if (count <= paging.most_size.value_or(50) * 2 && count % 2 == 0 && count > 6)
    sizes.push_back(count / 2);
  if (trial.BoundText("under") == "order")
    sizes = {std::max<std::int64_t>(2, std::min<std::int64_t>(count / 5, 20))};
  if (paging.size == nullptr) sizes = {0};
  Judgement judgement = Inconclusive(TooLittle(trial, scope, "the list fits on one page"));
  for (const std::int64_t size : sizes) {
    if (size >= count || (size > 0 && !Fits(trial, *paging.size->schema, size))) continue;
    const Listing walk = Walk(trial, scope, query, size, kMostPages);
    if (walk.obstacle) throw Undecided(*walk.obstacle);
    const bool is_one_page = std::ranges::all_of(
        walk.items, [&](const View& item) { return item.reply == walk.pages[0]; });
    if (is_one_page && walk.items.size() >= all.items.size()) continue;
    if (std::optional<Judgement> failure = CheckWalk(trial, scope, query, all, walk))
      return *failure;
    if (std::optional<Judgement> failure = CheckPromises(walk)) return *failure;
    judgement = Pass(walk.Summary() + " of " + std::to_string(size));
    SuggestMore(trial, walk, judgement);
  }
  return judgement;
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const ListScope scope = StockedScope(trial, list);
  std::vector<Json> queries = {Widest(list)};
  if (trial.BoundText("under") == "filter")
    queries = NarrowingQueries(trial, scope, ReadAll(trial, scope, Widest(list)), 2);
  // A link must carry the filter along.
  if (trial.Bound("links") == Json(true)) {
    for (Json& query : NarrowingQueries(trial, scope, ReadAll(trial, scope, Widest(list)), 2))
      queries.push_back(std::move(query));
  }
  if (trial.BoundText("under") == "order") {
    queries.clear();
    for (const Sort& sort : list.sorts) {
      for (const Json& order : {sort.query, sort.reversed}) {
        if (queries.size() < kMostOrders && !order.IsNull() && sort.is_certain)
          queries.push_back(Merged(Widest(list), order));
      }
    }
  }
  Judgement best = Inconclusive(TooLittle(
      trial, scope, "no " + trial.BoundText("under") + " gives enough items for two pages"));
  for (const Json& query : queries) {
    Judgement judgement = Steadily(
        trial, scope, query, [&](const Listing& all) { return Check(trial, scope, query, all); });
    if (judgement.failed()) return judgement;
    if (best.verdict != Verdict::kPass) best = std::move(judgement);
  }
  // As a refinement, so that the gate fails if offsets that counted from 0 slip by one.
  if (trial.Bound("links") != Json(true) && ShowedOffsetsFromOne(trial, list))
    trial.Refined(Ticked(list.paging.position->name) + " counts from 1");
  return best;
}

}  // namespace pages
}  // namespace

extern const Pattern kPages{"pages", "pages", pages::Propose, pages::Run, /*writes=*/false};

}  // namespace gtest_mr::internal::explore
