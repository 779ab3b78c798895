// The order of the lines does not change the total.
#include <algorithm>

#include "explore/checks/matching.h"
#include "explore/patterns/arithmetic/baskets.h"

namespace gtest_mr::internal::explore {
namespace {
namespace item_order {

void Propose(Proposals& proposals) {
  for (const Pricing& pricing : proposals.domain.pricings) {
    if (!pricing.has_lines()) continue;
    proposals.On(*pricing.resource, "",
                 "the order of the lines does not change " + Ticked(pricing.total),
                 {pricing.resource->create});
  }
}

Judgement Run(Trial& trial) {
  Till till(trial);
  const Basket plain = till.PlainBasket(5);
  for (Basket basket : {plain, till.Discounted(plain)}) {
    const Bill source = till.Price(basket);
    if (till.Price(basket).total != source.total)
      return Inconclusive({Cause::kEnvironment, "the same request gives two totals"});
    if (source.total == 0) return Inconclusive({Cause::kData, "the total is 0"});
    for (std::size_t turn = 1; turn < basket.lines.size(); ++turn) {
      std::ranges::rotate(basket.lines, basket.lines.begin() + 1);
      const Bill follow_up = till.Price(basket);
      if (Mismatch(follow_up.total, "Near", source.total))
        return till.Compared("the order of the lines changes the total", source, follow_up, "Eq");
    }
  }
  return Pass("each line came first, with the same total");
}

}  // namespace item_order
}  // namespace

extern const Pattern kItemOrder{"item-order", "arithmetic", item_order::Propose, item_order::Run};

}  // namespace gtest_mr::internal::explore
