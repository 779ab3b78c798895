// What the document says of how a price moves.
#include "explore/analyst/prose.h"
#include "explore/analyst/shapes.h"
#include "explore/domain/domain.h"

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
      prose + "\n\n" + std::ranges::find(pricing.amounts, pricing.total, &Field::name)->description;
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
  for (const Field& field : pricing.line_fields) {
    if (field.name == pricing.line_quantity)
      pricing.thresholds[field.name].merge(NumbersIn(field.description));
  }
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
  if (SaysAny(prose, term::kRoughQuotes)) return "";
  return PromiseOf(prose, term::kExactQuotes);
}

}  // namespace

void ReadPricePromises(Domain& domain) {
  for (Pricing& pricing : domain.pricings) {
    const Resource& resource = *pricing.resource;
    if (pricing.line_resource != nullptr) pricing.line_fields = pricing.line_resource->body.fields;
    if (!pricing.lines.empty())
      pricing.line_fields = domain.MembersOf(*resource.body.Find(pricing.lines));
    ReadTiers(pricing);
    ReadDiscounts(pricing);
    for (const Pricing& quote : domain.pricings) {
      if (IsQuoteFor(quote, pricing))
        pricing.quotes.emplace_back(quote.resource, SamenessIn(ProseOf(*quote.resource->create) +
                                                               "\n\n" + ProseOf(*resource.create)));
    }
  }
}

}  // namespace gtest_mr::internal::explore
