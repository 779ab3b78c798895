// A greater quantity, a longer time or a further line never costs less.
#include <array>

#include "explore/crafter/scalars.h"
#include "explore/patterns/arithmetic/baskets.h"

namespace gtest_mr::internal::explore::more_costs_more {

// On both sides of the numbers at which tiers usually start.
constexpr std::array kAmounts = {1,  2,   3,   4,   5,   6,   7,   8,   9,   10,  11,   12,  13,
                                 14, 19,  20,  23,  24,  25,  29,  30,  31,  49,  50,   59,  60,
                                 99, 100, 101, 199, 200, 201, 499, 500, 501, 999, 1000, 1001};

constexpr int kLongestTime = 101;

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
    for (const std::string& option : pricing.options) add(option, Ticked(option), "switch");
    if (!pricing.extras.empty()) add(pricing.extras, "more in " + Ticked(pricing.extras), "extras");
    if (pricing.start.empty() || pricing.end.empty()) continue;
    add(pricing.end, "a later " + Ticked(pricing.end), "time");
    if (pricing.resource->body.Find(pricing.end)->schema->format == "date-time")
      add("days", "a further day", "days");
  }
}

// The field that takes the amount; null if it counts something else.
const Field* CountedField(const Trial& trial, const Pricing& pricing) {
  const bool is_of_line = trial.BoundText("more") == "of a line";
  const Field* const found = is_of_line
                                 ? FindBy(pricing.line_fields, pricing.line_quantity, &Field::name)
                                 : pricing.resource->body.Find(trial.BoundText("field"));
  return found != nullptr && found->IsNumber() && !found->IsEpoch() ? found : nullptr;
}

// With both sides of each number that the document names near a price.
std::set<int> AmountsFor(Trial& trial, const Pricing& pricing) {
  const Field* const counted = CountedField(trial, pricing);
  std::set<int> amounts(kAmounts.begin(), kAmounts.end());
  for (const auto& [about, numbers] : pricing.thresholds) {
    if (!about.empty() && (counted == nullptr || about != counted->name)) continue;
    for (const int number : numbers) amounts.insert({number - 1, number, number + 1});
  }
  const auto from = static_cast<int>(NumberOf(trial.Bound("from")).value_or(0));
  std::erase_if(amounts, [&](int amount) {
    return amount < from || (counted != nullptr ? !trial.domain.Fits(*counted->schema, amount)
                                                : amount > kLongestTime);
  });
  return amounts;
}

// Nothing once there can be no more.
std::optional<Basket> WithAmount(const Trial& trial, const Pricing& pricing, Basket basket,
                                 int amount) {
  const std::string more = trial.BoundText("more");
  const std::string field = trial.BoundText("field");
  if (more == "lines") {
    if (amount > std::ssize(basket.lines)) return std::nullopt;
    basket.lines.resize(static_cast<std::size_t>(amount));
  } else if (more == "extras") {
    const Json all = basket.fields[field];
    if (amount > std::ssize(all) + 1) return std::nullopt;
    basket.fields[field] = std::vector<Json>(all.begin(), all.begin() + (amount - 1));
  } else if (more == "switch") {
    if (amount > 2) return std::nullopt;
    basket.fields[field] = amount == 2;
  } else if (more == "of a line") {
    basket.lines[0][pricing.line_quantity] = amount;
  } else if (more == "of a field") {
    basket.fields[field] = amount;
  } else {
    const Json start = ValueOf(basket.fields, pricing.start);
    if (!MagnitudeOf(start)) return std::nullopt;
    const bool is_by_hour = more == "time" && start.IsString() && start.Text().size() > 10;
    basket.fields[pricing.end] = TimeAfter(*pricing.resource->body.Find(pricing.end), start,
                                           amount * (is_by_hour ? kHour : kDay));
  }
  return basket;
}

// Whether more is plainly meant to cost more, before any rise has shown it.
bool PlainlyAdds(const Trial& trial, const Pricing& pricing) {
  const std::string more = trial.BoundText("more");
  const std::string field = trial.BoundText("field");
  if (more == "of a field")
    return pricing.resource->body.Find(field)->Is(trait::kQuantity) ||
           !trial.Bound("from").IsNull();
  return more != "switch" || pricing.resource->body.Find(field)->Is(trait::kSurcharge);
}

Judgement Run(Trial& trial) {
  Pricer pricer(trial);
  const Pricing& pricing = pricer.pricing();
  Basket basket = pricer.PlainBasket(trial.BoundText("more") == "lines" ? 4 : 1);
  if (trial.BoundText("more") == "extras") basket.fields[pricing.extras] = pricer.Extras();
  int before = 0;
  std::optional<Bill> previous;
  bool has_risen = false;
  int refusals = 0;
  bool has_compared = false;
  for (const int amount : AmountsFor(trial, pricing)) {
    const std::optional<Basket> larger = WithAmount(trial, pricing, basket, amount);
    const std::optional<Bill> bill = larger ? pricer.TryPrice(*larger) : std::nullopt;
    // Those before the first that is accepted may be too few.
    if (!bill && (!larger || ++refusals > (previous ? 3 : 12))) break;
    if (!bill) continue;
    Judgement failure =
        pricer.ExpectTotal(*bill, Match::kGe, previous.value_or(*bill),
                           "more costs less, from " + std::to_string(amount) + " on");
    if (failure.failed()) {
      failure.NarrowedTo({{"from", before}});
      if (!pricing.Is(trait::kMayBeTiered) && (has_risen || PlainlyAdds(trial, pricing)))
        return failure;
      return AskIfAllowed(
          failure, "May a greater amount lower the total of " + pricing.resource->noun + "?");
    }
    has_compared = previous.has_value();
    has_risen = has_risen || (previous && bill->total > previous->total);
    previous = bill;
    before = amount;
    refusals = 0;
  }
  if (!previous) pricer.Price(basket);
  if (!has_compared) return Inconclusive({Cause::kData, "only one amount was accepted"});
  return has_risen ? Pass("the total never fell") : Withdraw("the total does not depend on it");
}

extern const Pattern kPattern{"more-costs-more", "arithmetic", Propose, Run};

}  // namespace gtest_mr::internal::explore::more_costs_more
