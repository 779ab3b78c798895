#include "explore/patterns/arithmetic/baskets.h"

#include "explore/crafter/draft.h"

namespace gtest_mr::internal::explore {
namespace {

Json CodeOfOne(Trial& trial, const Reference& reference, int variant) {
  const InstancePtr instance =
      Relative(trial, *reference.resource, nullptr, trial.owner(), variant);
  const bool has_code = reference.is_weak && FieldOf(*instance->seen, "code") != nullptr;
  return KeyFor(*instance, has_code ? "code" : reference.key);
}

}  // namespace

Pricer::Pricer(Trial& trial, const Resource& resource)
    : trial_(trial), resource_(resource), pricing_(*resource.pricing) {}

Basket Pricer::PlainBasket(int lines) {
  const Resource& liner = pricing_.line_resource != nullptr ? *pricing_.line_resource : resource_;
  const std::shared_ptr<const Recipe> recipe = RecipeFor(trial_, resource_);
  const InstancePtr home = HomeFor(trial_, resource_, trial_.owner(), *recipe);
  Basket basket;
  Draft draft(trial_, *resource_.create, &resource_, home, *recipe, trial_.owner(), kPlain);
  for (const Field& field : resource_.body.fields) {
    // Text stays the crafter's, since each instance needs a marker of its own.
    const Reference& reference = field.reference;
    const bool is_unique = field.IsText() && !reference.is_strong();
    const bool is_rate = recipe->optional.contains(field.name) && field.Is(trait::kTax);
    if ((recipe->base.contains(field.name) || is_rate) && !is_unique &&
        field.name != pricing_.lines)
      basket.fields[field.name] = draft.ValueFor(field);
  }
  for (int index = 0; index < lines && pricing_.has_lines(); ++index) {
    const std::shared_ptr<const Recipe> line_recipe = RecipeFor(trial_, liner);
    Draft line_draft(trial_, *liner.create, &liner, home, *line_recipe, trial_.owner(),
                     index == 3 ? 5 : index);
    line_draft.Mind(resource_, basket.fields);
    Json line = Json::Object();
    const std::vector<Field>& members = pricing_.line_fields;
    for (const Field& member : members) {
      const bool is_wanted = member.required || line_recipe->base.contains(member.name) ||
                             member.name == pricing_.line_quantity ||
                             (member.IsChoice() && lines > 1) ||
                             (member.Is(trait::kId) && member.reference.exists());
      if (is_wanted && !member.schema->read_only)
        line[member.name] = line_draft.ValueFor(member, 1);
    }
    for (const Field& member : members) {
      const std::vector<Json> choices = member.Choices();
      if (line.Has(member.name) && member.IsChoice())
        line[member.name] = choices[static_cast<std::size_t>(index) % choices.size()];
    }
    basket.lines.push_back(std::move(line));
  }
  return basket;
}

std::vector<std::vector<Json>> Pricer::Reductions(const Field& discount) {
  constexpr std::size_t kMostCodes = 3;
  if (const Json* const fixed = trial_.settings.ValueFor(*resource_.create, discount.name))
    return {std::vector<Json>(1, *fixed)};
  if (discount.IsFlag()) return {std::vector<Json>(1, true)};
  const Reference& reference = discount.reference;
  std::vector<Json> codes =
      discount.values.empty() ? ScalarOf(*discount.schema).examples : discount.values;
  if (codes.empty()) codes = pricing_.codes.at(discount.name);
  std::erase(codes, discount.default_value.value_or(Json()));
  if (reference.resource != nullptr) {
    codes.clear();
    for (int count = 0; count < static_cast<int>(kMostCodes); ++count) {
      codes.push_back(CodeOfOne(trial_, reference, count));
    }
  } else if (!discount.IsList() && (discount.IsNumber() || discount.Is(trait::kHasSyntax) ||
                                    discount.Is(trait::kPercent))) {
    std::vector<Json> amounts;
    for (const double amount : {0.1, 0.5, 1.0, 5.0, 10.0, 33.0, 50.0, 100.0, 1e4, 1e6}) {
      const Json value = discount.IsNumber()
                             ? NumberAsJson(amount)
                             : Json(NumberAsJson(amount).Text() + (amount < 1 ? "0" : ".00"));
      if (trial_.domain.Fits(*discount.schema, value)) amounts.push_back(value);
    }
    return {amounts};
  }
  codes.resize(std::min(codes.size(), kMostCodes));
  // Nothing says which code is worth most, so a list gets them in both orders.
  std::vector<std::vector<Json>> series(discount.IsList() && !codes.empty() ? 2 : 0);
  for (std::size_t count = 1; count <= codes.size(); ++count) {
    const auto length = static_cast<std::ptrdiff_t>(count);
    if (!discount.IsList()) {
      series.emplace_back(1, codes[count - 1]);
      continue;
    }
    series[0].emplace_back(std::vector<Json>(codes.begin(), codes.begin() + length));
    series[1].emplace_back(std::vector<Json>(codes.rbegin(), codes.rbegin() + length));
  }
  return series;
}

Basket Pricer::Discounted(Basket basket, const std::string& but) {
  for (const std::string& name : pricing_.discounts) {
    if (name == but) continue;
    const std::vector<std::vector<Json>> series = Reductions(*resource_.body.Find(name));
    if (series.empty() || series[0].empty()) continue;
    Basket reduced = basket;
    reduced.fields[name] = series[0][series[0].size() / 2];
    if (TryPrice(reduced)) return reduced;
  }
  return basket;
}

std::optional<Bill> Pricer::TryOpen(const Basket& basket) {
  CreateOptions options{.with = basket.fields};
  if (!pricing_.lines.empty()) options.with[pricing_.lines] = basket.lines;
  const Attempt attempt = TryMake(trial_, resource_, options);
  refusal_ = attempt.reply;
  if (attempt.instance == nullptr || !attempt.instance->seen) return std::nullopt;
  Bill bill{attempt.instance};
  for (std::size_t at = 0; at < basket.lines.size() && pricing_.line_resource != nullptr; ++at) {
    const Attempt line = TryMake(trial_, *pricing_.line_resource,
                                 {.with = basket.lines[at], .parent = bill.instance});
    refusal_ = line.reply;
    if (line.instance == nullptr) return std::nullopt;
    bill.line_instances.push_back(line.instance);
  }
  if (pricing_.line_resource != nullptr) Reread(trial_, bill.instance);
  Settle(bill);
  return bill;
}

void Pricer::Settle(Bill& bill) const {
  const View& seen = bill.instance->seen;
  bill.amounts = {seen.reply, pricing_.place.empty() ? seen.value : FieldOf(*seen, pricing_.place)};
  const std::optional<double> total =
      bill.amounts ? NumberOf(ValueOf(*bill.amounts, pricing_.total)) : std::nullopt;
  if (!total) throw Undecided{Cause::kData, "the reply has no amount in " + Ticked(pricing_.total)};
  bill.total = *total;
  bill.lines.clear();
  const Json* const lines = FieldOf(*bill.amounts, pricing_.shown_lines);
  if (lines != nullptr && lines->IsArray()) {
    for (const Json& line : *lines) bill.lines.push_back({seen.reply, &line});
  } else {
    for (const InstancePtr& line : bill.line_instances) bill.lines.push_back(line->seen);
  }
}

std::optional<Bill> Pricer::TryPrice(const Basket& basket) {
  std::optional<Bill> bill = TryOpen(basket);
  if (bill && bill->line_instances.empty()) Release(trial_, bill->instance);
  return bill;
}

Bill Pricer::Price(const Basket& basket) {
  std::optional<Bill> bill = TryPrice(basket);
  if (!bill) throw Refusal(*refusal_);
  return *bill;
}

Judgement Pricer::ExpectTotal(const Bill& follow_up, Match match, const Bill& source,
                              const std::string& message) const {
  Judgement failure =
      Expect(At(follow_up.amounts, pricing_.total), match, At(source.amounts, pricing_.total));
  if (!failure.failed()) return failure;
  for (const Bill* const bill : {&source, &follow_up}) {
    failure.Showing(bill == &source ? "source" : "follow-up", bill->instance->created,
                    FieldIs(*bill->amounts, pricing_.total));
    failure.Saying(std::string(bill == &source ? "source" : "follow-up") +
                   " body: " + Brief(bill->instance->sent));
  }
  return failure.Meaning(message).RootedIn(resource_.Kind(), root::kMispriced);
}

Json Pricer::Extras() {
  constexpr std::size_t kMostExtras = 4;
  const Field& field = *resource_.body.Find(pricing_.extras);
  const Reference& reference = field.reference;
  std::vector<Json> extras = field.values;
  for (int count = 0; count < 3 && reference.resource != nullptr; ++count) {
    const Json key = CodeOfOne(trial_, reference, count);
    AddOnce(extras, key);
  }
  extras.resize(std::min(extras.size(), kMostExtras));
  return extras;
}

}  // namespace gtest_mr::internal::explore
