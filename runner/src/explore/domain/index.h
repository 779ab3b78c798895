// Finds parts by keys, so that no pass need compare every part with every other.
#pragma once

#include <map>
#include <unordered_map>

#include "explore/domain/values.h"

namespace gtest_mr::internal::explore {

// A search takes the parts that have any of its keys, in the order in which they were added.
template <typename Part>
class Index {
 public:
  void Add(const Part& part, const Words& keys) {
    for (const std::string& key : keys) groups_[key].emplace(size_, &part);
    ++size_;
  }
  std::size_t Count(const std::string& key) const { return GroupOf(key).size(); }

  std::vector<const Part*> All(const Words& keys) const {
    Group all;
    for (const std::string& key : keys) all.merge(Group(GroupOf(key)));
    std::vector<const Part*> parts;
    for (const auto& [place, part] : all) parts.push_back(part);
    return parts;
  }

  // Null if none passes the test.
  template <typename Test = bool (*)(const Part&)>
  const Part* First(const Words& keys, Test test = Any) const {
    Group firsts;
    for (const std::string& key : keys) {
      const auto passes = [&](const auto& entry) { return test(*entry.second); };
      if (const auto* const first = FindIf(GroupOf(key), passes)) firsts.insert(*first);
    }
    return firsts.empty() ? nullptr : firsts.begin()->second;
  }

 private:
  using Group = std::map<std::size_t, const Part*>;  // by their place in the order

  static bool Any(const Part&) { return true; }
  const Group& GroupOf(const std::string& key) const {
    static const Group none;
    const auto found = groups_.find(key);
    return found == groups_.end() ? none : found->second;
  }

  std::size_t size_ = 0;
  std::unordered_map<std::string, Group> groups_;
};

}  // namespace gtest_mr::internal::explore
