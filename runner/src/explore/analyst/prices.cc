// Which instances have a price, what it depends on, and how its parts add up.
#include "explore/analyst/amounts.h"
#include "explore/analyst/shapes.h"

namespace gtest_mr::internal::explore {
namespace {

std::string TotalIn(const std::vector<Field>& fields, const Shape* unless_in) {
  for (const Term words : {term::kTotal, term::kTotalSynonyms, term::kLastResortTotal}) {
    std::string total = FirstAmount(fields, unless_in, words, term::kNotTotals);
    // "total_annotations" counts them.
    const Words name = WordsOf(total);
    const bool is_count = name.size() > 1 && Singular(name.back()) != name.back() &&
                          !HasWord(name.back(), term::kPluralAmounts);
    if (!total.empty() && !is_count) return total;
  }
  return "";
}

void FindTotal(Pricing& pricing) {
  const Resource& resource = *pricing.resource;
  pricing.amounts = resource.entity.fields;
  pricing.total = TotalIn(pricing.amounts, &resource.body);
  for (const Field& field : resource.entity.fields) {
    const bool may_hold_it = !IsAmount(field) && resource.body.Find(field.name) == nullptr &&
                             HasWord(field.name, term::kPriceHolders);
    if (!pricing.total.empty() || !may_hold_it) continue;
    pricing.place = field.name;
    pricing.amounts = FieldsOf(*field.schema);
    pricing.total = TotalIn(pricing.amounts, nullptr);
  }
  for (const Field& field : pricing.amounts) {
    const bool has_amounts =
        field.IsList() &&
        !FirstAmount(FieldsOf(ScalarOf(*field.schema)), nullptr, term::kPricedLineFields).empty();
    if (has_amounts && pricing.shown_lines.empty() && !HasWord(field.name, term::kNotLines))
      pricing.shown_lines = field.name;
  }
}

// A whole number under a plural, such as "extra_drivers", counts something.
bool IsQuantity(const Field& field) {
  const Words words = WordsOf(field.name);
  const bool is_count = field.schema->Is(Schema::kInteger) && !words.empty() &&
                        Singular(words.back()) != words.back() &&
                        !HasWord(field.name, term::kNotCounts);
  return field.IsNumber() && !field.IsEpoch() &&
         (is_count || EndsWithWord(field.name, term::kQuantities)) &&
         !HasWord(field.name, term::kNotQuantities);
}

std::string QuantityIn(const std::vector<Field>& fields) {
  for (const Field& field : fields) {
    if (IsQuantity(field)) return field.name;
  }
  return "";
}

bool IsReduction(const Field& field) {
  if (HasWord(field.name, term::kReductions)) return !SaysAny(field.name, term::kDropOff);
  const std::string& said = field.description;
  const bool takes_off = HasWord(said, term::kOff) && HasWord(said, term::kTakingOff);
  return field.IsFlag() && (takes_off || HasWord(said, term::kReducingVerbs)) &&
         !HasWord(said, term::kNoReduction);
}

void FindInputs(Pricing& pricing) {
  const Resource& resource = *pricing.resource;
  for (const Field& field : resource.body.fields) {
    const std::vector<Field> members = FieldsOf(ScalarOf(*field.schema));
    const bool are_lines = field.IsList() && (!QuantityIn(members).empty() ||
                                              !FirstAmount(members, nullptr, term::kMoney).empty());
    const bool is_time = field.IsTime() || field.IsEpoch();
    if (IsReduction(field) && !is_time) {
      pricing.discounts.push_back(field.name);
    } else if (are_lines && pricing.lines.empty()) {
      pricing.lines = field.name;
      pricing.line_quantity = QuantityIn(members);
    } else if (field.IsList() && members.empty() && HasWord(field.name, term::kExtras)) {
      pricing.extras = field.name;
    } else if (field.IsFlag() && HasWord(field.description, term::kSaysItCosts) &&
               !IsHedged(field.description) && !HasWord(field.description, term::kSaysItSaves)) {
      pricing.options.push_back(field.name);
    } else if (IsQuantity(field)) {
      pricing.quantities.push_back(field.name);
    } else if (is_time && HasWord(field.name, term::kStartOfPaidTime)) {
      pricing.start = field.name;
    } else if (is_time && HasWord(field.name, term::kEndOfPaidTime)) {
      pricing.end = field.name;
    }
  }
  for (const Resource* const each : resource.children) {
    const Resource& child = *each;
    if (child.create == nullptr || pricing.has_lines()) continue;
    const bool has_price =
        !FirstAmount(child.entity.fields, nullptr, term::kPricedLineFields).empty();
    if (!EndsWithWord(child.noun, term::kLineNouns) ||
        (!has_price && QuantityIn(child.body.fields).empty()))
      continue;
    pricing.line_resource = &child;
    pricing.line_quantity = QuantityIn(child.body.fields);
  }
}

}  // namespace

void FindPricings(Domain& domain) {
  for (Resource& resource : domain.resources) {
    Pricing pricing;
    pricing.resource = &resource;
    FindTotal(pricing);
    if (resource.create == nullptr || pricing.total.empty()) continue;
    FindInputs(pricing);
    FindFormulas(pricing);
    resource.pricing = &domain.pricings.emplace_back(std::move(pricing));
  }
}

}  // namespace gtest_mr::internal::explore
