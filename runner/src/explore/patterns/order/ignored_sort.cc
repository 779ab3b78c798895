#include "explore/patterns/order/ignored_sort.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostKeysTried = 12;
constexpr std::size_t kMostOtherLists = 2;

// A query that sorts by a guessed key, with another member in its place.
Json KeyedBy(Json query, const Sort& sort, const std::string& member) {
  for (const auto& [name, value] : sort.query.Members()) {
    Json& key = value.IsArray() ? query[name][0] : query[name];
    if (HasText(key.Text(), sort.field)) key = Replaced(key.Text(), sort.field, member);
  }
  return query;
}

// The plain members in which the items differ.
Words PossibleKeys(const Listing& all) {
  std::map<std::string, std::set<Json>> values;
  for (const View& item : all.items) {
    if (!(*item).IsObject()) return {};
    for (const auto& [name, value] : (*item).Members()) {
      if (value.IsString() || value.IsNumber()) values[name].insert(value);
    }
  }
  Words keys;
  for (const auto& [name, seen] : values) {
    if (seen.size() > 1) keys.push_back(name);
  }
  return keys;
}

// A list as it is read in both directions of one key.
struct BothWays {
  Listing forwards;
  Listing backwards;

  bool ok() const { return forwards.ok() && backwards.ok(); }
  bool differ() const { return forwards.Keys() != backwards.Keys(); }
};

BothWays SortedBy(Trial& trial, const ListScope& scope, const std::string& member) {
  const Sort& sort = scope.list->sorts[0];
  const auto read = [&](const Json& query) {
    return TryReadAll(trial, scope, Merged(scope.list->widest, KeyedBy(query, sort, member)));
  };
  return {read(sort.query), read(sort.reversed)};
}

bool HasGuessedKeys(const List& list) {
  return !list.sorts.empty() && !list.sorts[0].is_certain && !list.sorts[0].field.empty() &&
         !list.sorts[0].reversed.IsNull();
}

// Another list whose same parameter sorts by each of those members that it has, so that the service
// keeps no short list of keys; or null.
const List* ListSortedByAll(Trial& trial, const Words& members) {
  const List& list = trial.list();
  const auto parameter = [](const List& each) {
    return each.sorts[0].query.Members().begin()->key;
  };
  std::size_t tried = 0;
  for (const List& other : trial.domain.lists) {
    if (&other == &list || !HasGuessedKeys(other) || parameter(other) != parameter(list) ||
        !trial.Allows(other.operation) || tried++ >= kMostOtherLists)
      continue;
    Words shared;
    bool sorts = false;
    trial.ObstacleTo([&] {
      const ListScope scope = StockedScope(trial, other);
      shared = PossibleKeys(ReadAll(trial, scope, other.widest));
      std::erase_if(shared, [&](const std::string& key) { return !IsIn(key, members); });
      sorts = std::ranges::all_of(shared, [&](const std::string& key) {
        const BothWays sorted = SortedBy(trial, scope, key);
        return sorted.ok() && sorted.differ();
      });
    });
    if (sorts && shared.size() > 1) return &other;
  }
  return nullptr;
}

}  // namespace

std::optional<Judgement> IgnoredAltogether(Trial& trial, const ListScope& scope,
                                           const Listing& all) {
  const List& list = *scope.list;
  const Words members = HasGuessedKeys(list) ? PossibleKeys(all) : Words();
  BothWays last;
  const auto is_ignored = [&](const std::string& member) {
    last = SortedBy(trial, scope, member);
    return last.ok() && !last.differ();
  };
  if (members.empty() || members.size() > kMostKeysTried ||
      !std::ranges::all_of(members, is_ignored))
    return std::nullopt;
  const List* const other = ListSortedByAll(trial, members);
  if (other == nullptr) return std::nullopt;
  const Sort& sort = list.sorts[0];
  Judgement failure = Expect(last.backwards.Items(), Match::kNe, last.forwards.Items());
  if (!failure.failed()) return std::nullopt;
  failure.Meaning(Ticked(sort.query.Members().begin()->key) + " sorts by no member of the items");
  return ShowingBoth(failure, last.forwards, last.backwards)
      .Saying("tried in both directions: " + Joined(members, ", "))
      .Saying("the same parameter does sort " + other->operation->Name())
      .RootedIn(list.noun, root::kDirection);
}

}  // namespace gtest_mr::internal::explore
