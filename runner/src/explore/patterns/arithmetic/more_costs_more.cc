// A greater quantity, a longer time or a further line never costs less.
#include <algorithm>

#include "explore/patterns/arithmetic/baskets.h"

namespace gtest_mr::internal::explore {
namespace {
namespace more_costs_more {

// On both sides of the numbers at which tiers usually start.
constexpr std::array kAmounts = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12,  13, 14,
                                 19, 20, 23, 24, 25, 29, 30, 31, 49, 50, 99, 100, 101};

void Propose(Proposals& proposals) {
  for (const Pricing& pricing : proposals.domain.pricings) {
    const auto add = [&](const std::string& detail, const std::string& what, const char* kind) {
      proposals.On(*pricing.resource, detail, what + " never lowers " + Ticked(pricing.total),
                   {pricing.resource->create}, {{"more", kind}, {"field", detail}});
    };
    if (pricing.has_lines()) add("lines", "a further line", "lines");
    if (!pricing.line_quantity.empty())
      add("line-" + pricing.line_quantity, "a greater " + Ticked(pricing.line_quantity),
          "of a line");
    for (const std::string& quantity : pricing.quantities)
      add(quantity, "a greater " + Ticked(quantity), "of a field");
    if (!pricing.start.empty() && !pricing.end.empty())
      add(pricing.end, "a later " + Ticked(pricing.end), "time");
  }
}

// Nothing once there can be no more.
std::optional<Basket> WithAmount(const Trial& trial, const Pricing& pricing, Basket basket,
                                 int amount) {
  const std::string more = trial.BoundText("more");
  if (more == "lines") {
    if (amount > std::ssize(basket.lines)) return std::nullopt;
    basket.lines.resize(static_cast<std::size_t>(amount));
  } else if (more == "of a line") {
    basket.lines[0][pricing.line_quantity] = amount;
  } else if (more == "of a field") {
    basket.fields[trial.BoundText("field")] = amount;
  } else {
    const Json start = ValueOf(basket.fields, pricing.start);
    if (!InstantOf(start)) return std::nullopt;
    const auto instant = static_cast<std::int64_t>(*InstantOf(start));
    basket.fields[pricing.end] = start.Text().size() == 10 ? DateText(instant + amount * kDay)
                                                           : TimeText(instant + amount * kHour);
  }
  return basket;
}

Judgement Run(Trial& trial) {
  Till till(trial);
  const Pricing& pricing = till.pricing();
  const Basket basket = till.PlainBasket(trial.BoundText("more") == "lines" ? 4 : 1);
  std::optional<Bill> previous;
  bool has_risen = false;
  int refusals = 0;
  for (const int amount : kAmounts) {
    const Json from = trial.Bound("from");
    if (from.IsInt() && amount < from.AsInt()) continue;
    const std::optional<Basket> larger = WithAmount(trial, pricing, basket, amount);
    const std::optional<Bill> bill = larger ? till.TryPrice(*larger) : std::nullopt;
    if (!bill && (!larger || ++refusals > 3)) break;
    if (!bill) continue;
    if (previous && bill->total < previous->total) {
      const std::string prose =
          ProseOf(*pricing.resource->create) + "\n\n" +
          std::ranges::find(pricing.amounts, pricing.total, &Field::name)->description;
      const std::string tiers = SentenceSaying(
          prose,
          "bulk|volume discount|quantity discount|weekly rate|daily rate|tier|free shipping");
      const auto before = std::ranges::find(kAmounts, amount) - 1;
      const Judgement failure =
          till.Compared("more costs less, from " + std::to_string(amount) + " on", *previous, *bill,
                        "Ge")
              .NarrowedTo({{"from", *before}});
      if (tiers.empty() || HasWord(prose, "never")) return failure;
      return Ask(failure, "May a greater amount lower the total of " + pricing.resource->noun + "?",
                 /*holds_if_yes=*/false);
    }
    has_risen = has_risen || (previous && bill->total > previous->total);
    previous = bill;
  }
  if (!previous) till.Price(basket);
  return has_risen ? Pass("the total never fell") : Withdraw("the total does not depend on it");
}

}  // namespace more_costs_more
}  // namespace

extern const Pattern kMoreCostsMore{"more-costs-more", "arithmetic", more_costs_more::Propose,
                                    more_costs_more::Run};

}  // namespace gtest_mr::internal::explore
