// A discount, or a further one, never raises the total.
#include "explore/patterns/arithmetic/baskets.h"

namespace gtest_mr::internal::explore::further_discount {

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
  Pricer pricer(trial);
  const Field* const discount = trial.resource().body.Find(trial.BoundText("field"));

  const Basket plain = pricer.PlainBasket(3);
  std::vector<Basket> starts = {plain};
  if (pricer.pricing().Is(trait::kDiscountsCombine))
    starts.push_back(pricer.Discounted(plain, discount->name));
  bool has_fallen = false;
  const std::vector<std::vector<Json>> reductions = pricer.Reductions(*discount);
  for (Basket& basket : starts) {
    const Bill first = pricer.Price(basket);
    for (const std::vector<Json>& series : reductions) {
      Bill previous = first;
      for (const Json& reduction : series) {
        basket.fields[discount->name] = reduction;
        const std::optional<Bill> bill = pricer.TryPrice(basket);
        if (!bill) continue;
        Judgement failure =
            pricer.ExpectTotal(*bill, Match::kLe, previous, "a further discount raises the total");
        if (failure.failed()) {
          if (has_fallen || discount->Is(trait::kReduction)) return failure;
          return AskIfRequired(failure, "Is " + Ticked(discount->name) + " a discount?");
        }
        has_fallen = has_fallen || bill->total < previous.total;
        previous = *bill;
      }
    }
  }
  if (has_fallen) return Pass("the total never rose");
  return Inconclusive({Cause::kData,
                       "no discount that was accepted changed the total",
                       {remedy::kGiveDiscount, discount->name}});
}

extern const Pattern kPattern{"further-discount", "arithmetic", Propose, Run};

}  // namespace gtest_mr::internal::explore::further_discount
