// What the document says of how a price moves.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

std::set<int> NumbersIn(const std::string& prose) {
  std::set<int> numbers;
  for (const std::string& word : WordsOf(prose)) {
    const auto number = static_cast<int>(word.size() < 6 ? NumberOf(word).value_or(0) : 0);
    if (number > 1) numbers.insert(number);
  }
  return numbers;
}

void ReadTiers(Pricing& pricing) {
  const Resource& resource = *pricing.resource;
  std::string prose = ProseOf(*resource.create);
  const std::string on_total =
      prose + "\n\n" + FindBy(pricing.amounts, pricing.total, &Field::name)->description;
  pricing.ConcludeIf(
      !SentenceSaying(on_total, term::kTiers).empty() && !SaysAny(on_total, term::kGraduatedTiers),
      trait::kMayBeTiered, Source::kProse);
  for (const Field& amount : pricing.amounts) {
    prose += " " + amount.description;
    for (const Field& member : FieldsOf(ScalarOf(*amount.schema)))
      prose += " " + member.description;
  }
  pricing.thresholds[""] = NumbersIn(prose);
  for (const std::string& name : pricing.quantities)
    pricing.thresholds[name] = NumbersIn(resource.body.Find(name)->description);
  if (const Field* const field = FindBy(pricing.line_fields, pricing.line_quantity, &Field::name))
    pricing.thresholds[field->name].merge(NumbersIn(field->description));
}

void ReadDiscounts(Pricing& pricing) {
  std::string prose = ProseOf(*pricing.resource->create);
  for (const std::string& name : pricing.discounts) {
    const std::string& description = pricing.resource->body.Find(name)->description;
    pricing.codes[name] = CodesIn(description);
    prose += " " + description;
  }
  pricing.ConcludeIf(pricing.discounts.size() > 1 && !SaysAny(prose, term::kExclusiveDiscounts),
                     trait::kDiscountsCombine, Source::kProse);
}

// Whether all that the quote takes goes into the instance too, and nothing more that has a price.
bool IsQuoteFor(const Pricing& quote, const Pricing& pricing) {
  return quote.lines == pricing.lines && pricing.line_resource == nullptr &&
         quote.quantities == pricing.quantities && StemOf(quote.total) == StemOf(pricing.total) &&
         std::ranges::all_of(quote.resource->body.fields, [&](const Field& field) {
           return pricing.resource->body.Find(field.name) != nullptr;
         });
}

void FindQuoted(const Pricing& quote, const Index<Pricing>& stored_by_field) {
  const Resource& calculation = *quote.resource;
  if (calculation.is_stored || calculation.parent != nullptr || calculation.body.fields.empty())
    return;
  const auto rarest = std::ranges::min_element(
      calculation.body.fields, {},
      [&](const Field& field) { return stored_by_field.Count(field.name); });
  for (const Pricing* const pricing : stored_by_field.All({rarest->name})) {
    if (!IsQuoteFor(quote, *pricing)) continue;
    const std::string prose =
        ProseOf(*calculation.create) + "\n\n" + ProseOf(*pricing->resource->create);
    Amend(pricing).quotes.emplace_back(&calculation, SaysAny(prose, term::kRoughQuotes)
                                                         ? ""
                                                         : PromiseOf(prose, term::kExactQuotes));
  }
}

}  // namespace

void ReadPricePromises(Domain& domain) {
  Index<Pricing> stored_by_field;
  for (Pricing& pricing : domain.pricings) {
    const Resource& resource = *pricing.resource;
    if (pricing.line_resource != nullptr) pricing.line_fields = pricing.line_resource->body.fields;
    if (!pricing.lines.empty())
      pricing.line_fields = domain.MembersOf(*resource.body.Find(pricing.lines));
    ReadTiers(pricing);
    ReadDiscounts(pricing);
    Words names;
    for (const Field& field : resource.body.fields) names.push_back(field.name);
    if (resource.is_stored && resource.parent == nullptr) stored_by_field.Add(pricing, names);
  }
  for (const Pricing& quote : domain.pricings) FindQuoted(quote, stored_by_field);
}

}  // namespace gtest_mr::internal::explore
