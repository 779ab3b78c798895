// Sorting changes the order of a list, and not its items.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::sort_permutes {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    if (!list.sorts.empty() && !list.sorts[0].query.empty())
      proposals.On(list, "", "sorting keeps the same items");
  }
}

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

enum class KeyUse : std::uint8_t { kRefused, kIgnored, kSorts };

KeyUse UseOfKey(Trial& trial, const ListScope& scope, const std::string& member) {
  const Sort& sort = scope.list->sorts[0];
  const auto read = [&](const Json& query) {
    return TryReadAll(trial, scope, Merged(scope.list->widest, KeyedBy(query, sort, member)));
  };
  const Listing forwards = read(sort.query);
  const Listing backwards = read(sort.reversed);
  if (!forwards.ok() || !backwards.ok()) return KeyUse::kRefused;
  return forwards.Keys() == backwards.Keys() ? KeyUse::kIgnored : KeyUse::kSorts;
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
        return UseOfKey(trial, scope, key) == KeyUse::kSorts;
      });
    });
    if (sorts && shared.size() > 1) return &other;
  }
  return nullptr;
}

// Many services ignore a key that they do not know. So a parameter whose keys the document does not
// name counts as ignored only if no member at all sorts the list, while they do sort another.
std::optional<Judgement> IgnoredAltogether(Trial& trial, const ListScope& scope,
                                           const Listing& all) {
  const List& list = *scope.list;
  const Words members = HasGuessedKeys(list) ? PossibleKeys(all) : Words();
  const auto is_ignored = [&](const std::string& member) {
    return UseOfKey(trial, scope, member) == KeyUse::kIgnored;
  };
  if (members.empty() || members.size() > kMostKeysTried ||
      !std::ranges::all_of(members, is_ignored))
    return std::nullopt;
  const List* const other = ListSortedByAll(trial, members);
  if (other == nullptr) return std::nullopt;
  const Sort& sort = list.sorts[0];
  const auto read = [&](const Json& query) {
    return ReadAll(trial, scope, Merged(list.widest, KeyedBy(query, sort, members[0])));
  };
  const Listing forwards = read(sort.query);
  const Listing backwards = read(sort.reversed);
  Judgement failure = ExpectThat(forwards.Keys() != backwards.Keys());
  if (!failure.failed()) return std::nullopt;
  failure.Meaning(Ticked(sort.query.Members().begin()->key) + " sorts by no member of the items");
  return ShowingBoth(failure, forwards, backwards)
      .Saying("tried in both directions: " + Joined(members, ", "))
      .Saying("the same parameter does sort " + other->operation->Name())
      .RootedIn(list.noun, root::kDirection);
}

Judgement Check(Trial& trial, const ListScope& scope, const Json& context, const Listing& all) {
  RequireWhole(all);
  std::size_t reordered = 0;
  for (const Sort& sort : scope.list->sorts) {
    for (const Json& query : {sort.query, sort.reversed}) {
      if (query.IsNull()) continue;
      const Listing sorted = TryReadAll(trial, scope, Merged(context, query));
      if (!sorted.ok()) continue;
      reordered += sorted.Keys() == all.Keys() ? 0U : 1U;
      Judgement failure = Expect(sorted.Items(), Match::kSameItemsAs, all.Items());
      if (!failure.failed()) continue;
      failure.Meaning(QueryText(query) + " changes which items are listed");
      return ShowingBoth(failure, all, sorted).RootedIn(scope.list->noun, root::kOrder, sort.field);
    }
  }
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
