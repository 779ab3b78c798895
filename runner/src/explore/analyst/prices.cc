// Which instances have a price, what it depends on, and how its parts add up.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

std::string TotalIn(const std::vector<Field>& fields) {
  for (const Term words : {term::kTotal, term::kTotalSynonyms, term::kLastResortTotal}) {
    std::string total = FirstAmount(fields, words, term::kNotTotals);
    // "total_annotations" counts them.
    const bool is_count = WordsOf(total).size() > 1 && IsPlural(LastWordOf(total)) &&
                          !EndsWithWord(total, term::kPluralAmounts);
    if (!total.empty() && !is_count) return total;
  }
  return "";
}

void FindTotal(Pricing& pricing) {
  const Resource& resource = *pricing.resource;
  std::vector<Field> computed = pricing.amounts = resource.entity.fields;
  std::erase_if(computed, [&](const Field& field) { return resource.body.Find(field.name); });
  pricing.total = TotalIn(computed);
  for (const Field& field : computed) {
    if (!pricing.total.empty() || IsAmount(field) || !HasWord(field.name, term::kPriceHolders))
      continue;
    pricing.place = field.name;
    pricing.amounts = FieldsOf(*field.schema);
    pricing.total = TotalIn(pricing.amounts);
  }
  for (const Field& field : pricing.amounts) {
    const bool has_amounts =
        field.IsList() &&
        !FirstAmount(FieldsOf(ScalarOf(*field.schema)), term::kPricedLineFields).empty();
    if (has_amounts && pricing.shown_lines.empty() && !HasWord(field.name, term::kNotLines))
      pricing.shown_lines = field.name;
  }
}

// A whole number under a plural, such as "extra_drivers", counts something.
bool IsQuantity(const Field& field) {
  const bool is_count = field.schema->Is(Schema::kInteger) && IsPlural(LastWordOf(field.name)) &&
                        !HasWord(field.name, term::kNotCounts);
  return field.IsNumber() && !field.IsEpoch() &&
         (is_count || EndsWithWord(field.name, term::kQuantities)) &&
         !HasWord(field.name, term::kNotQuantities);
}

std::string QuantityIn(const std::vector<Field>& fields) {
  const Field* const quantity = FindIf(fields, IsQuantity);
  return quantity == nullptr ? "" : quantity->name;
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
                                              !FirstAmount(members, term::kMoney).empty());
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
  for (const Resource* const child : resource.children) {
    if (child->create == nullptr || pricing.has_lines() ||
        !EndsWithWord(child->noun, term::kLineNouns))
      continue;
    pricing.line_quantity = QuantityIn(child->body.fields);
    const bool has_price = !FirstAmount(child->entity.fields, term::kPricedLineFields).empty();
    if (has_price || !pricing.line_quantity.empty()) pricing.line_resource = child;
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
