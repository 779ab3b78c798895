// The domain's conclusions as one list, for people to check.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

struct Belief {
  std::string subject;  // "orders", "orders.total" or "POST /orders"
  std::string says;
  Source source;
  std::string quote{};
};

std::vector<Belief> BeliefsIn(const Domain& domain);

}  // namespace gtest_mr::internal::explore
