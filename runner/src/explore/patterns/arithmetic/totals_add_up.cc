// An amount is the sum or product of its parts, as the document says or their names imply.
#include <cmath>

#include "explore/patterns/arithmetic/baskets.h"

namespace gtest_mr::internal::explore::totals_add_up {

std::string FormulaName(const Formula& formula) {
  return (formula.is_of_line ? "line-" : "") + formula.field;
}

std::string FormulaText(const Formula& formula) {
  std::string text;
  for (const Formula::Term& term : formula.terms) {
    text += (text.empty()       ? ""
             : term.is_negative ? " - "
                                : " + ") +
            std::string(term.is_per_line ? "the sum of " : "") + Joined(term.factors, " * ");
  }
  return text;
}

void Propose(Proposals& proposals) {
  for (const Pricing& pricing : proposals.domain.pricings) {
    for (const Formula& formula : pricing.formulas) {
      Hypothesis& hypothesis =
          proposals.On(*pricing.resource, FormulaName(formula),
                       Ticked(formula.field) + " is " + FormulaText(formula),
                       {pricing.resource->create}, {{"formula", FormulaName(formula)}});
      hypothesis.quote = formula.quote;
      hypothesis.confidence = formula.quote.empty() ? "medium" : "high";
    }
  }
}

// The product of the factors, each from the first scope that has it.
std::optional<double> ProductOf(const Formula::Term& term, const std::vector<Json>& scopes) {
  double product = term.is_negative ? -1 : 1;
  for (const std::string& factor : term.factors) {
    const auto scope = std::ranges::find_if(
        scopes, [&](const Json& each) { return FieldOf(each, factor) != nullptr; });
    if (scope == scopes.end()) return std::nullopt;
    const Json value = ValueOf(*scope, factor);
    // A discount may be shown as a negative amount.
    product *= value.IsNull()     ? 0
               : term.is_negative ? std::abs(NumberOf(value).value_or(NAN))
                                  : NumberOf(value).value_or(NAN);
  }
  return product;
}

std::optional<double> ValueBy(const Formula& formula, const Bill& bill, std::vector<Json> scopes) {
  double sum = 0;
  for (const Formula::Term& term : formula.terms) {
    for (const View& line : term.is_per_line ? bill.lines : std::vector<View>(1)) {
      if (line) scopes.insert(scopes.begin(), *line);
      const std::optional<double> product = ProductOf(term, scopes);
      if (line) scopes.erase(scopes.begin());
      if (!product || std::isnan(*product)) return std::nullopt;
      sum += *product;
    }
    if (term.is_per_line && bill.lines.empty()) return std::nullopt;
  }
  return sum;
}

// The instances that the request names or belongs to, as the trial read them.
std::vector<Json> RelativesOf(Trial& trial, const Bill& bill) {
  std::vector<Json> relatives;
  if (bill.instance->parent != nullptr && bill.instance->parent->seen)
    relatives.push_back(*bill.instance->parent->seen);
  for (const Reply& reply : trial.transcript) {
    const Resource* const made = trial.domain.CreatedBy(*reply->call.operation);
    const View entity =
        made == nullptr || made == bill.instance->resource ? View() : EntityOf(reply, *made);
    const auto names_it = [&](const Json::Member& field) {
      const Field* const sent = bill.instance->resource->body.Find(field.key);
      const Resource* const kind = sent == nullptr ? nullptr : sent->reference.resource;
      return kind != nullptr && kind->Kind() == made->Kind() &&
             field.value == ValueOf(*entity, IdFieldOf(*entity, made->noun));
    };
    if (entity && std::ranges::any_of(bill.instance->sent.Members(), names_it))
      relatives.push_back(*entity);
  }
  return relatives;
}

std::vector<Basket> BasketsFor(Pricer& pricer) {
  const Pricing& pricing = pricer.pricing();
  const Basket plain = pricer.PlainBasket(3);
  Basket large = plain;
  for (Json& line : large.lines) {
    if (!pricing.line_quantity.empty()) line[pricing.line_quantity] = 13;
  }
  for (const std::string& quantity : pricing.quantities) large.fields[quantity] = 13;
  Basket repeated = pricer.PlainBasket(1);
  if (!repeated.lines.empty()) repeated.lines.push_back(repeated.lines[0]);
  return {pricer.PlainBasket(1), plain, pricer.Discounted(plain), large, repeated};
}

Judgement Run(Trial& trial) {
  Pricer pricer(trial);
  const Formula* const formula =
      FindBy(pricer.pricing().formulas, trial.BoundText("formula"), FormulaName);
  std::optional<Judgement> failure;
  std::size_t held = 0;
  for (const Basket& basket : BasketsFor(pricer)) {
    const std::optional<Bill> bill = pricer.TryPrice(basket);
    if (!bill) continue;
    for (const View& subject : formula->is_of_line ? bill->lines : std::vector{bill->amounts}) {
      std::vector<Json> scopes = RelativesOf(trial, *bill);
      scopes.insert(scopes.begin(), {*subject, *bill->instance->seen, bill->instance->sent});
      const std::optional<double> due = ValueBy(*formula, *bill, scopes);
      const std::optional<double> shown = NumberOf(ValueOf(*subject, formula->field));
      if (!due || !shown) continue;
      Judgement sum =
          Expect(At(subject, formula->field), Match::kNear, Constant(NumberAsJson(*due)));
      // A part may be rounded to the last place that is shown, and a price may stop at nothing.
      const double slack = *due != std::floor(*due) && *shown == std::floor(*shown) ? 0.51 : 0.0051;
      if (!sum.failed() || std::abs(*shown - *due) <= slack || (*due < 0 && *shown == 0)) {
        held += *shown == 0 ? 0U : 1U;
      } else if (!failure) {
        failure = sum.Meaning(FieldIs(*subject, formula->field) + ", but " + FormulaText(*formula) +
                              " is " + NumberAsJson(*due).Text())
                      .Showing("create", bill->instance->created, Brief(bill->instance->sent))
                      .Saying("it shows: " + Brief(*subject))
                      .RootedIn(trial.resource().Kind(), root::kMispriced);
      }
    }
  }
  if (!failure)
    return held > 0 ? Pass("it added up " + Counted(held, "time"))
                    : Inconclusive({Cause::kData, "no request gave the amounts"});
  if (!formula->quote.empty()) return *failure;
  // Only names imply it, so a rule that the document leaves out may explain the rest.
  if (held == 0)
    return Excuse(*failure, "it never holds, and the document does not say that it should");
  return AskIfRequired(*failure, "Should " + Ticked(formula->field) + " of " +
                                     trial.resource().noun + " always be " + FormulaText(*formula) +
                                     "?");
}

extern const Pattern kPattern{"totals-add-up", "arithmetic", Propose, Run};

}  // namespace gtest_mr::internal::explore::totals_add_up
