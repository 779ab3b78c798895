// A page has no more items than were asked for, with or without a page number, and has the first
// items of its order.
#include "explore/patterns/order/sorting.h"
#include "explore/patterns/pages/paging_switch.h"
#include "gtest_mr/http/base64.h"

namespace gtest_mr::internal::explore::page_size {

constexpr std::size_t kSortedSize = 2;

bool HasKey(const Sort& sort) { return !sort.field.empty() && !sort.query.empty(); }

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    const Paging& paging = list.paging;
    if (paging.size == nullptr) continue;
    const std::string name = Ticked(paging.size->name);
    proposals.On(list, "", "a page has at most " + name + " items").quote =
        paging.size->description;
    // Where there are further pages, `pages` shows the same.
    if (paging.position == nullptr && std::ranges::any_of(list.sorts, HasKey)) {
      proposals.On(list, "sorted", name + " keeps the first items of an order", {{"sorted", true}})
          .quote = paging.size->description;
    }
    if (paging.kind != Paging::Kind::kNumber || paging.position->required) continue;
    proposals
        .On(list, "alone", name + " counts without " + Ticked(paging.position->name),
            {{"alone", true}})
        .quote = paging.size->description;
  }
}

// Each direction, and the key with none.
std::vector<Json> QueriesOf(const Sort& sort) {
  if (sort.reversed.IsNull()) return {sort.query};
  Json key = Json::Object();
  for (const auto& [name, value] : sort.query.Members()) {
    if (ValueOf(sort.reversed, name) == value) key[name] = value;
  }
  if (key.empty()) return {sort.query, sort.reversed};
  return {sort.query, sort.reversed, key};
}

// In a store, a record's texts have the marker of its key, so every order is that of the keys.
// These records come early by their keys, and late by their texts.
void AddContraryRecords(Trial& trial, const ListScope& scope) {
  constexpr std::size_t kMarkers = 100;
  const Resource* const resource = scope.list->resource;
  if (!scope.can_make || !resource->IsNamedByItsCreate()) return;
  const Operation& create = *resource->create;
  const Argument& key =
      *FindBy(create.arguments, ParametersOf(create.path).back(), &Argument::name);
  Words markers(kMarkers);
  std::ranges::generate(markers, [&] { return trial.NewMarker(); });
  std::ranges::sort(markers);
  const auto text = [](const Field& field, const std::string& marker) {
    return field.Is(trait::kBase64) ? Base64Encoded(marker) : marker;
  };
  for (std::size_t at = 0; at <= kSortedSize; ++at) {
    CreateOptions options = scope.options;
    for (const Sort& sort : scope.list->sorts) {
      const Field* const field = resource->body.Find(sort.field);
      if (field != nullptr && field->name != key.name &&
          (field->Is(trait::kFreeText) || field->Is(trait::kBase64)))
        options.with[field->name] = text(*field, markers[kMarkers - 1 - at]);
    }
    if (options.with == scope.options.with) return;
    options.parameters[key.name] = text(key, markers[at]);
    TryMake(trial, *resource, options);
  }
}

// Those that must not be among the first. Of items with equal keys, any may.
Listing LaterItems(Trial& trial, Listing whole, const Sort& sort) {
  const Operand keys = ComparableKeys(trial, whole, sort);
  const bool is_sorted = whole.is_whole && keys.value.size() > kSortedSize &&
                         Matches(keys, Match::kIsAscending) != Matches(keys, Match::kIsDescending);
  auto later = whole.items.end();
  if (is_sorted) {
    const Json last = ValueOf(*whole.items[kSortedSize - 1], sort.field);
    later = std::find_if(whole.items.begin() + kSortedSize, whole.items.end(),
                         [&](const View& item) { return ValueOf(*item, sort.field) != last; });
  }
  whole.items.erase(whole.items.begin(), later);
  return whole;
}

// The list must be sorted before it is cut.
Judgement CheckSorted(Trial& trial, const ListScope& scope, Listing unsorted) {
  const List& list = *scope.list;
  unsorted.items.resize(std::min(kSortedSize, unsorted.items.size()));
  std::size_t telling = 0;
  for (const Sort& sort : list.sorts) {
    for (const Json& order : HasKey(sort) ? QueriesOf(sort) : std::vector<Json>()) {
      const Json query = Merged(list.widest, order);
      const Listing whole = TryReadAll(trial, scope, query);
      const Listing later = LaterItems(trial, whole, sort);
      if (later.items.empty()) continue;
      const Listing page = ReadPage(trial, scope, FirstPage(trial, scope, query, kSortedSize));
      // That a page is too long is another relation's finding.
      if (page.items.size() != kSortedSize) continue;
      Judgement kept = ExpectEach(page, Match::kLacks, later);
      if (kept.failed()) {
        kept.Meaning("under " + QueryText(order) + ", " +
                     QueryText(Json::Object().With(list.paging.size->name, kSortedSize)) +
                     " does not give the first items");
        return ShowingBoth(kept, whole, page).RootedIn(list.Kind(), root::kPaging);
      }
      const auto is_later = [&](const View& item) {
        return static_cast<bool>(later.FindKey(later.KeyOf(item)));
      };
      telling += std::ranges::any_of(unsorted.items, is_later) ? 1U : 0U;
    }
  }
  if (telling == 0) throw TooLittle(trial, scope, "no order puts other items first");
  return Pass("the first items were kept under " + Counted(telling, "order"));
}

Judgement RunSorted(Trial& trial) {
  const ListScope scope = StockedScope(trial, trial.list());
  AddContraryRecords(trial, scope);
  return Steadily(trial, scope, scope.list->widest,
                  [&](const Listing& all) { return CheckSorted(trial, scope, all); });
}

Judgement Run(Trial& trial) {
  if (trial.Bound("sorted") == Json(true)) return RunSorted(trial);
  const List& list = trial.list();
  const ListParameter& size = *list.paging.size;
  const bool is_alone = trial.Bound("alone") == Json(true);
  const ListScope scope = StockedScope(trial, list);
  const Json query = Merged(list.widest, PagingSwitch(trial, scope));
  const Listing all = ReadAll(trial, scope, query);
  std::size_t checked = 0;
  for (const std::int64_t most : {2, 1, 3}) {
    if (std::ssize(all.items) <= most || !trial.domain.Fits(*size.schema, most)) continue;
    const Listing with_page = ReadPage(trial, scope, FirstPage(trial, scope, query, most));
    const bool holds_with_page = std::ssize(with_page.items) <= most;
    if (is_alone && !holds_with_page)
      return Withdraw(Ticked(size.name) + " does not count with a page number either");
    const Listing page = is_alone ? ReadPage(trial, scope, query.With(size.name, most)) : with_page;
    ++checked;
    Judgement failure = Expect(page.Items(), Match::kSizeAtMost, Constant(most));
    if (!failure.failed()) continue;
    const std::string given = Ticked(size.name + "=" + std::to_string(most));
    failure.Meaning(is_alone ? Ticked(size.name) + " is ignored without " +
                                   Ticked(list.paging.position->name)
                             : given + " gives " + page.Summary());
    if (is_alone) failure.Showing("source", with_page.pages[0], with_page.Summary());
    // Lists that share a habit share its cause.
    failure.Showing("follow-up", page.pages[0], page.Summary())
        .RootedIn(is_alone ? size.name : list.Kind(),
                  is_alone ? root::kSizeIgnoredAlone : root::kPaging);
    // A reply of another form was written on purpose.
    return page.pages[0]->body.IsArray() != with_page.pages[0]->body.IsArray()
               ? Excuse(failure, "without " + Ticked(list.paging.position->name) +
                                     ", it gives the whole list in another form")
               : failure;
  }
  if (checked == 0) throw TooLittle(trial, scope, "the list has too few items to fill a page");
  return Pass(Counted(checked, "size") + " held");
}

extern const Pattern kPattern{"page-size", "pages", Propose, Run, kOnlyReads};

}  // namespace gtest_mr::internal::explore::page_size
