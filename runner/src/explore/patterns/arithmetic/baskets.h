// What the arithmetic patterns share: a request as a basket, and its price.
#pragma once

#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {

struct Basket {
  Json fields = Json::Object();
  std::vector<Json> lines{};
};

struct Bill {
  InstancePtr instance;
  View amounts{};
  std::vector<View> lines{};
  std::vector<InstancePtr> line_instances{};  // where lines are created below it
  double total = 0;
};

// Prices baskets that differ only where a pattern changes them.
class Pricer {
 public:
  Pricer(Trial& trial, const Resource& resource);
  explicit Pricer(Trial& trial) : Pricer(trial, trial.resource()) {}

  const Pricing& pricing() const { return pricing_; }

  // With that many different lines, if it has lines, and no discount.
  Basket PlainBasket(int lines);
  // Series of values for the discount field, in which each is a further reduction.
  std::vector<std::vector<Json>> Reductions(const Field& discount);
  // The basket with one reduction that is accepted, in another field than `but`; or else as it is.
  Basket Discounted(Basket basket, const std::string& but = "");

  // A few different items for the list of extras.
  Json Extras();

  // Nothing if it is refused.
  std::optional<Bill> TryPrice(const Basket& basket);
  Bill Price(const Basket& basket);
  // The same, but the instance stays, so that it can be changed.
  std::optional<Bill> TryOpen(const Basket& basket);
  // Sets the amounts from the instance as it was last seen.
  void Settle(Bill& bill) const;

  // A failure shows both totals, under that message.
  Judgement ExpectTotal(const Bill& follow_up, Match match, const Bill& source,
                        const std::string& message) const;

 private:
  Trial& trial_;
  const Resource& resource_;
  const Pricing& pricing_;
  Reply refusal_;
};

}  // namespace gtest_mr::internal::explore
