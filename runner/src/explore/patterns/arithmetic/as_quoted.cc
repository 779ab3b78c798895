// An instance costs what a quote for the same request says.
#include <algorithm>

#include "explore/verifier/matchers.h"
#include "explore/patterns/arithmetic/baskets.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {
namespace as_quoted {

// Whether all that the quote takes goes into the instance too, and nothing more that has a price.
bool IsQuoteFor(const Pricing& quote, const Pricing& pricing) {
  const std::vector<Field>& fields = quote.resource->body.fields;
  return !quote.resource->is_stored && quote.resource->parent == nullptr &&
         pricing.resource->is_stored && pricing.resource->parent == nullptr && !fields.empty() &&
         quote.lines == pricing.lines && pricing.line_resource == nullptr &&
         quote.quantities == pricing.quantities && StemOf(quote.total) == StemOf(pricing.total) &&
         std::ranges::all_of(fields, [&](const Field& field) {
           return pricing.resource->body.Find(field.name) != nullptr;
         });
}

// The sentence that promises one price; or empty.
std::string SamenessIn(const std::string& prose) {
  if (SaysAny(prose, "estimate|approximate|indicative|not included|not include|excluding"))
    return "";
  return PromiseOf(prose, "same|would|exactly|equal|match");
}

void Propose(Proposals& proposals) {
  for (const Pricing& pricing : proposals.domain.pricings) {
    for (const Pricing& quote : proposals.domain.pricings) {
      if (!IsQuoteFor(quote, pricing)) continue;
      Hypothesis& hypothesis = proposals.On(
          *pricing.resource, quote.resource->name,
          "it costs what " + quote.resource->create->Name() + " says",
          {quote.resource->create, pricing.resource->create}, {{"quote", quote.resource->name}});
      hypothesis.quote = SamenessIn(ProseOf(*quote.resource->create) + "\n\n" +
                                    ProseOf(*pricing.resource->create));
      if (hypothesis.quote.empty()) hypothesis.confidence = "medium";
    }
  }
}

Judgement Run(Trial& trial) {
  Pricer pricer(trial);
  Pricer quoter(trial, *trial.domain.FindResource(trial.BoundText("quote")));
  const Basket plain = quoter.PlainBasket(3);
  Basket rich = quoter.Discounted(plain);
  for (const std::string& option : quoter.pricing().options) rich.fields[option] = true;
  if (!quoter.pricing().extras.empty()) rich.fields[quoter.pricing().extras] = quoter.Extras();
  std::size_t agreed = 0;
  for (const Basket& basket : {plain, rich}) {
    const std::optional<Bill> quote = quoter.TryPrice(basket);
    const std::optional<Bill> bill = quote ? pricer.TryPrice(basket) : std::nullopt;
    if (!bill) continue;
    agreed += bill->total == 0 ? 0U : 1U;
    if (!Mismatch(bill->total, "Near", quote->total)) continue;
    const Judgement failure =
        pricer.Compared("the total is not the one that was quoted", *quote, *bill, "Eq");
    return !trial.hypothesis().quote.empty()
               ? failure
               : Ask(failure, "Should " + trial.resource().noun + " cost what was quoted?",
                     /*holds_if_yes=*/true);
  }
  return agreed > 0 ? Pass(Counted(agreed, "quote") + " held")
                    : Inconclusive({Cause::kData, "no request was both quoted and accepted"});
}

}  // namespace as_quoted
}  // namespace

extern const Pattern kAsQuoted{"as-quoted", "arithmetic", as_quoted::Propose, as_quoted::Run};

}  // namespace gtest_mr::internal::explore
