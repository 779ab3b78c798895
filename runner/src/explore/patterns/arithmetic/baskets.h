// What the arithmetic patterns share: a request as a basket, and its price.
#pragma once

#include <optional>
#include <vector>

#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {

struct Basket {
  Json fields = Json::Object();
  std::vector<Json> lines{};
};

struct Bill {
  ThingPtr thing;
  std::vector<View> lines;
  double total = 0;
};

// Prices baskets that differ only where a pattern changes them.
class Till {
 public:
  explicit Till(Trial& trial);

  const Pricing& pricing() const { return pricing_; }

  // With that many different lines, if it has lines, and no discount.
  Basket PlainBasket(int lines);
  // Values for the discount field, each a further reduction on the one before.
  std::vector<Json> Reductions(const Field& discount);
  // The basket with the greatest reduction that is accepted, or else as it is.
  Basket Discounted(Basket basket);

  // Nothing if it is refused.
  std::optional<Bill> TryPrice(const Basket& basket);
  Bill Price(const Basket& basket);

  // A failure that shows two totals.
  Judgement Compared(const std::string& message, const Bill& source, const Bill& follow_up, const char* matcher) const;

 private:
  Trial& trial_;
  const Resource& resource_;
  const Pricing& pricing_;
  Reply refusal_;
};

}  // namespace gtest_mr::internal::explore
