// The order of the lines does not change the total.
#include "explore/patterns/arithmetic/baskets.h"

namespace gtest_mr::internal::explore::item_order {

void Propose(Proposals& proposals) {
  for (const Pricing& pricing : proposals.domain.pricings) {
    if (!pricing.has_lines() && pricing.extras.empty()) continue;
    proposals.On(*pricing.resource, "",
                 "the order of the lines does not change " + Ticked(pricing.total),
                 {pricing.resource->create});
  }
}

Judgement Run(Trial& trial) {
  Pricer pricer(trial);
  Basket plain = pricer.PlainBasket(5);
  const std::string& name = pricer.pricing().extras;
  const Json offered = name.empty() ? Json::Array() : pricer.Extras();
  if (!offered.empty()) plain.fields[name] = offered;
  const std::size_t turns = std::max(plain.lines.size(), offered.size());
  if (turns < 2)
    return Inconclusive({Cause::kData, "fewer than two lines could be made", remedy::kGiveValues});
  std::vector<Basket> baskets = {plain, pricer.Discounted(plain)};
  for (const std::string& option : pricer.pricing().options) plain.fields[option] = true;
  if (!pricer.pricing().options.empty() && pricer.TryPrice(plain)) baskets.push_back(plain);
  for (Basket& basket : baskets) {
    const Bill source = pricer.Price(basket);
    if (pricer.Price(basket).total != source.total)
      return Inconclusive({Cause::kEnvironment, "the same request gives two totals"});
    if (source.total == 0) return Inconclusive({Cause::kData, "the total is 0"});
    std::vector<Json> extras(offered.begin(), offered.end());
    for (std::size_t turn = 1; turn < turns; ++turn) {
      for (std::vector<Json>* const items : {&basket.lines, &extras}) {
        if (!items->empty()) std::ranges::rotate(*items, items->begin() + 1);
      }
      if (!extras.empty()) basket.fields[name] = extras;
      Judgement same = pricer.ExpectTotal(pricer.Price(basket), Match::kNear, source,
                                          "the order of the lines changes the total");
      if (same.failed()) return same;
    }
  }
  return Pass("each line came first, with the same total");
}

extern const Pattern kPattern{"item-order", "arithmetic", Propose, Run};

}  // namespace gtest_mr::internal::explore::item_order
