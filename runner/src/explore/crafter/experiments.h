// What the crafter needs of the service in order to learn a recipe.
#pragma once

#include "explore/crafter/supplies.h"

namespace gtest_mr::internal::explore {

// How the crafter gets feedback on its recipes for one resource.
class Experiments {
 public:
  virtual ~Experiments() = default;

  // One create. Throws Undecided if it cannot be tried.
  virtual Attempt Try(const Recipe& recipe, bool is_full) = 0;
  // The parent that such a create would get.
  virtual InstancePtr ParentUnder(const Recipe& recipe) = 0;
  virtual bool CanMake(const Resource& kind) const = 0;
  // Those of the resource that were there before the run, as far as a list has shown them.
  virtual std::vector<Json> OldRecords() const = 0;
  // Values by field for a body that the rules could not get accepted; there may be none.
  virtual Json AdviceOn(const Record& refusal) = 0;
};

}  // namespace gtest_mr::internal::explore
