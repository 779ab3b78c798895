// A discount, or a further one, never raises the total.
#include "explore/analyst/amounts.h"
#include "explore/patterns/arithmetic/baskets.h"
#include "vocabulary/words.h"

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

// Unless the document says that one takes another's place.
bool AreCombined(const Pricing& pricing) {
  std::string prose = ProseOf(*pricing.resource->create);
  for (const std::string& name : pricing.discounts)
    prose += " " + pricing.resource->body.Find(name)->description;
  return !SaysAny(
      prose,
      "instead|replace|override|precedence|exclusive|not combine|not be combined|not stack|"
      "cannot be combined|t combine|t be combined|t stack|ignored|only one|whichever|cannot be "
      "used");
}

bool PlainlyReduces(const Field& field) {
  return HasWord(field.name, kReductions) || HasText(field.description, "% off") ||
         SaysAny(field.description, "reduces the price|reduces the total|gives a discount");
}

Judgement Run(Trial& trial) {
  Pricer pricer(trial);
  const Field* const discount = trial.resource().body.Find(trial.BoundText("field"));
  if (discount == nullptr) return Withdraw("the document no longer has that field");
  const Basket plain = pricer.PlainBasket(3);
  std::vector<Basket> starts = {plain};
  if (pricer.pricing().discounts.size() > 1 && AreCombined(pricer.pricing()))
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
        if (bill->total > previous.total) {
          Judgement failure =
              pricer.Compared("a further discount raises the total", previous, *bill, "Le");
          if (has_fallen || PlainlyReduces(*discount)) return failure;
          return Ask(failure, "Is " + Ticked(discount->name) + " a discount?",
                     /*holds_if_yes=*/true);
        }
        has_fallen = has_fallen || bill->total < previous.total;
        previous = *bill;
      }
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
