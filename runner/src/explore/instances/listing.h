// Reading lists: one page, page after page, or all of it. A query is an object of values by parameter.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "explore/instances/instances.h"

namespace gtest_mr::internal::explore {

// One list of many with the same operation: that of one holder, as one identity sees it.
struct ListScope {
  const List* list = nullptr;
  InstancePtr holder{};
  std::string identity{};
  Json parameters = Json::Object();
  CreateOptions options{};                  // makes an instance that belongs in it
  std::vector<InstancePtr> stock{};  // the run's own items
  bool can_make = false;
};

struct Listing {
  const List* list = nullptr;
  std::vector<Reply> pages{};
  std::vector<View> items{};
  std::string pointer{};                // to the items of a page
  bool is_whole = false;                // nothing comes after it
  std::optional<Undecided> obstacle{};  // that kept the next page from being read

  bool ok() const { return pages.front()->ok(); }
  std::string KeyOf(const View& item) const;
  Json Keys() const;
  View Find(const Instance& instance) const;
  View FindKey(const Json& key) const;
  // The field of every item, for a comparison; by default the one that tells them apart.
  Operand Column(const std::string& field = "") const;
  // What stands for the item in Column().
  Operand Cell(const View& item) const;
  std::string Summary() const;
};

// Those that do not start with Try throw Undecided if the first page is refused.
Listing ReadPage(Trial& trial, const ListScope& scope, const Json& query);
// Pages of that size as the service gives them, repeats included. A size of 0 sends none.
Listing Walk(Trial& trial, const ListScope& scope, const Json& query, std::int64_t size,
             std::size_t most_pages);
// In pages as large as it takes, each item once.
Listing ReadAll(Trial& trial, const ListScope& scope, const Json& query = Json::Object());
Listing TryReadAll(Trial& trial, const ListScope& scope, const Json& query);

// The query for the first page of that size.
Json FirstPage(Trial& trial, const ListScope& scope, Json query, std::int64_t size);
// Whether an experiment, and not the document, has shown that its offsets count from 1.
bool ShowedOffsetsFromOne(Trial& trial, const List& list);

// The query under which the list leaves out least.
Json Widest(const List& list);

// The values without which a new instance is not listed, as far as the run has learnt them.
Json ListedWhen(Trial& trial, const Resource& resource);

// With a holder, and with no items made for it.
ListScope BareScope(Trial& trial, const List& list);
// With varied items of the run's own, if it can make them.
ListScope StockedScope(Trial& trial, const List& list);
// Where the instance should be listed.
ListScope ScopeOfInstance(Trial& trial, const InstancePtr& instance);
ListScope ScopeOfInstance(Trial& trial, const InstancePtr& instance, const List& list);

// A few that the service has already.
std::vector<InstancePtr> ExistingInstances(Trial& trial, const Resource& resource,
                                     const InstancePtr& parent);
// Instances of that kind to look below: the run's own, or else some that exist.
std::vector<InstancePtr> PossibleHolders(Trial& trial, const Resource& resource);

}  // namespace gtest_mr::internal::explore
