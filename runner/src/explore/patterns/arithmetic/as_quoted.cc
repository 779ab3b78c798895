// An instance costs what a quote for the same request says.
#include "explore/patterns/arithmetic/baskets.h"

namespace gtest_mr::internal::explore::as_quoted {

void Propose(Proposals& proposals) {
  for (const Pricing& pricing : proposals.domain.pricings) {
    for (const auto& [quote, promise] : pricing.quotes) {
      Hypothesis& hypothesis = proposals.On(
          *pricing.resource, quote->name, "it costs what " + quote->create->Name() + " says",
          {quote->create, pricing.resource->create}, {{"quote", quote->name}});
      hypothesis.quote = promise;
      if (promise.empty()) hypothesis.confidence = "medium";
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
    const Judgement failure =
        pricer.ExpectTotal(*bill, Match::kNear, *quote, "the total is not the one that was quoted");
    if (!failure.failed()) continue;
    return !trial.hypothesis().quote.empty()
               ? failure
               : AskIfRequired(failure,
                               "Should " + trial.resource().noun + " cost what was quoted?");
  }
  return agreed > 0 ? Pass(Counted(agreed, "quote") + " held")
                    : Inconclusive({Cause::kData, "no request was both quoted and accepted"});
}

extern const Pattern kPattern{"as-quoted", "arithmetic", Propose, Run};

}  // namespace gtest_mr::internal::explore::as_quoted
