// A discount, or a further one, never raises the total.
#include "explore/patterns/arithmetic/baskets.h"

namespace gtest_mr::internal::explore {
namespace {
namespace further_discount {

void Propose(Proposals& proposals) {
  for (const Pricing& pricing : proposals.domain.pricings) {
    for (const std::string& name : pricing.discounts) {
      proposals.On(*pricing.resource, name,
                   "more in " + Ticked(name) + " never raises " + Ticked(pricing.total),
                   {pricing.resource->create}, {{"field", name}});
    }
  }
}

Judgement Run(Trial& trial) {
  Till till(trial);
  const Field* const discount = trial.resource().body.Find(trial.BoundText("field"));
  if (discount == nullptr) return Withdraw("the document no longer has that field");
  Basket basket = till.PlainBasket(3);
  const Bill plain = till.Price(basket);
  bool has_fallen = false;
  for (const std::vector<Json>& series : till.Reductions(*discount)) {
    Bill previous = plain;
    for (const Json& reduction : series) {
      basket.fields[discount->name] = reduction;
      const std::optional<Bill> bill = till.TryPrice(basket);
      if (!bill) continue;
      if (bill->total > previous.total)
        return till.Compared("a further discount raises the total", previous, *bill, "Le");
      has_fallen = has_fallen || bill->total < previous.total;
      previous = *bill;
    }
  }
  if (has_fallen) return Pass("the total never rose");
  return Inconclusive({Cause::kData, "no discount that was accepted changed the total",
                       "give one under `values` in the config"});
}

}  // namespace further_discount
}  // namespace

extern const Pattern kFurtherDiscount{"further-discount", "arithmetic", further_discount::Propose,
                                      further_discount::Run};

}  // namespace gtest_mr::internal::explore
