// Values that replies have shown below one holder, for the parameters of reads that no relation
// makes.
#pragma once

#include "explore/domain/record.h"

namespace gtest_mr::internal::explore {

class Sightings {
 public:
  void Add(const Record& read);
  // For the parameters in the path after the first `bound`.
  Json ParametersFor(const Operation& read, std::size_t bound) const;
  std::size_t size() const { return values_.size(); }

 private:
  void Harvest(const Json& value, const std::string& noun, int depth);

  std::map<std::string, Json> values_;  // by the stem of their name
};

}  // namespace gtest_mr::internal::explore
