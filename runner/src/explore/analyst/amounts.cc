// Fields that hold an amount, and the formulas between them.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

// The amounts that a description may name.
struct Amounts {
  std::vector<Field> own;
  std::vector<Field> of_lines;
  std::vector<Field> elsewhere;  // in what it refers to, or belongs to
  std::string owners{};          // the nouns of those
};

// The field whose name starts at that word, and how many words it takes.
std::pair<const Field*, std::size_t> AmountAt(const std::vector<Field>& fields, const Words& words,
                                              std::size_t at) {
  std::pair<const Field*, std::size_t> best(nullptr, 0);
  for (const Field& field : fields) {
    if (!IsAmount(field)) continue;
    for (const Words& name : {WordsOf(field.name), WordsBut(field.name, term::kMinorUnits)}) {
      if (name.size() <= best.second || at + name.size() > words.size()) continue;
      const std::string here = StemOf(TextOf(words, at, at + name.size()));
      if (here == StemOf(field.name) || here == StemOf(Joined(name, " ")))
        best = {&field, name.size()};
    }
  }
  return best;
}

// Nothing unless the sentence is plain sums and products of known amounts.
std::optional<Formula> ReadFormula(const Field& field, const std::string& sentence,
                                   const Amounts& amounts, bool is_of_line) {
  const Words words = WordsWithSymbols(sentence, term::kOperatorSymbols);
  Formula formula{field.name, is_of_line, {{}}, sentence};
  bool awaits_amount = true;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (IsAmong(word, term::kFloorWords) && !HasWord(sentence, term::kZeroOrBelow))
      return std::nullopt;
    if (IsAmong(word, term::kFormulaEndings)) break;
    if (word == "at" && at + 2 < words.size() && words[at + 2] == "time") break;
    auto [amount, length] = AmountAt(amounts.own, words, at);
    const auto [of_line, line_length] = AmountAt(amounts.of_lines, words, at);
    const bool is_per_line =
        of_line != nullptr && (line_length > length || amount->name == field.name);
    if (is_per_line) std::tie(amount, length) = std::pair(of_line, line_length);
    if (amount == nullptr) std::tie(amount, length) = AmountAt(amounts.elsewhere, words, at);
    if (amount != nullptr && (is_per_line || amount->name != field.name)) {
      if (!awaits_amount || HasWord(amount->name, term::kPercentages)) return std::nullopt;
      formula.terms.back().factors.push_back(amount->name);
      formula.terms.back().is_per_line |= is_per_line;
      awaits_amount = false;
      at += length - 1;
    } else if (IsAmong(word, term::kOperators) ||
               (word == "and" && HasWord(sentence, term::kSum))) {
      if (awaits_amount) return std::nullopt;
      if (!IsAmong(word, term::kMultiplying))
        formula.terms.push_back({IsAmong(word, term::kSubtracting)});
      awaits_amount = true;
    } else if (amount == nullptr && !IsAmong(Singular(word), term::kFormulaFillers) &&
               !IsAmong(word, amounts.owners)) {
      return std::nullopt;
    }
  }
  const Formula::Term& first = formula.terms[0];
  const bool computes = formula.terms.size() > 1 || first.factors.size() > 1 ||
                        (first.is_per_line && HasWord(sentence, term::kSum));
  return !awaits_amount && computes ? std::optional(formula) : std::nullopt;
}

std::optional<Formula> ImpliedFormula(const Field& field, const Amounts& amounts,
                                      const Pricing& pricing, bool is_of_line) {
  const std::vector<Field>& lines = is_of_line ? amounts.own : amounts.of_lines;
  const std::string unit_price = FirstAmount(lines, term::kUnitPrice, term::kTotal);
  const std::string line_total = FirstAmount(lines, term::kLineTotal, term::kNotLineTotal);
  const std::string subtotal = FirstAmount(amounts.own, term::kSubtotal);
  Formula formula{field.name, is_of_line};
  if (!is_of_line && field.name == pricing.total && !subtotal.empty() && subtotal != field.name) {
    formula.terms.push_back({.factors = {subtotal}});
    for (const Field& part : amounts.own) {
      if (!IsAmount(part) || HasWord(part.name, term::kRates)) continue;
      if (HasWord(part.name, term::kReductions))
        formula.terms.push_back({true, false, {part.name}});
      if (HasWord(part.name, term::kSurcharges))
        formula.terms.push_back({false, false, {part.name}});
    }
  } else if (is_of_line ? field.name == line_total
                        : field.name == (subtotal.empty() ? pricing.total : subtotal)) {
    if (!is_of_line && subtotal.empty() && !pricing.discounts.empty()) return std::nullopt;
    if (!is_of_line && !line_total.empty()) {
      formula.terms.push_back({false, true, {line_total}});
    } else if (!unit_price.empty() && !pricing.line_quantity.empty()) {
      formula.terms.push_back({false, !is_of_line, {unit_price, pricing.line_quantity}});
    }
  }
  return formula.terms.empty() ? std::nullopt : std::optional(formula);
}

// Its own description, also from a colon on; and from elsewhere, what starts with its name.
Words SentencesAbout(const Field& field, const std::string& prose) {
  Words sentences = SentencesOf(field.description);
  for (const std::string& sentence : SentencesOf(field.description)) {
    const std::size_t colon = sentence.find(": ");
    if (colon != std::string::npos && !HasWord(sentence.substr(0, colon), term::kFormulaConditions))
      sentences.push_back(sentence.substr(colon + 2));
  }
  for (const std::string& sentence : SentencesOf(prose)) {
    if (StemBut(sentence, term::kThe).starts_with(StemOf(field.name)))
      sentences.push_back(sentence);
  }
  return sentences;
}

void AddFormulas(Pricing& pricing, const Amounts& amounts, bool is_of_line) {
  const Resource& resource = *pricing.resource;
  const std::string prose =
      is_of_line ? "" : resource.entity.schema->description + "\n\n" + ProseOf(*resource.create);
  for (const Field& field : amounts.own) {
    if (!IsAmount(field)) continue;
    std::optional<Formula> formula;
    for (const std::string& sentence : SentencesAbout(field, prose)) {
      if (!formula) formula = ReadFormula(field, sentence, amounts, is_of_line);
    }
    if (!formula && !SaysAny(field.description, term::kInexactFormulas))
      formula = ImpliedFormula(field, amounts, pricing, is_of_line);
    if (formula) pricing.formulas.push_back(*formula);
  }
}

}  // namespace

bool IsAmount(const Field& field) {
  if (field.IsNumber()) return !field.IsEpoch();
  const std::vector<Schema::Property>& members = field.schema->properties;
  for (const Schema::Property& member : members) {
    if (members.size() <= 3 && HasOnlyWords(member.name, term::kFigureMembers)) return true;
  }
  if (field.schema->format == "int64") return !EndsWithWord(field.name, term::kId);
  return field.schema->Is(Schema::kString) && field.values.empty() && !field.IsTime() &&
         HasWord(field.name, term::kAmountsAsText) && !EndsWithWord(field.name, term::kNotAmounts);
}

std::string FirstAmount(const std::vector<Field>& fields, Term words, Term but) {
  for (const Field& field : fields) {
    if (HasWord(field.name, words) && !HasWord(field.name, but) && IsAmount(field))
      return field.name;
  }
  return "";
}

void FindFormulas(Pricing& pricing) {
  const Resource& resource = *pricing.resource;
  Amounts amounts{
      pricing.amounts, {}, pricing.place.empty() ? std::vector<Field>() : resource.entity.fields};
  if (pricing.line_resource != nullptr) amounts.of_lines = pricing.line_resource->entity.fields;
  if (const Field* const lines = FindBy(pricing.amounts, pricing.shown_lines, &Field::name))
    amounts.of_lines = FieldsOf(ScalarOf(*lines->schema));
  std::vector<const Resource*> related = resource.references;
  if (resource.parent != nullptr) related.push_back(resource.parent);
  for (const Resource* const other : related) {
    if (pricing.has_lines()) break;
    amounts.owners += " " + Singular(other->noun);
    amounts.elsewhere.insert(amounts.elsewhere.end(), other->entity.fields.begin(),
                             other->entity.fields.end());
  }
  AddFormulas(pricing, amounts, /*is_of_line=*/false);
  AddFormulas(pricing, {amounts.of_lines, {}, {}}, /*is_of_line=*/true);
}

}  // namespace gtest_mr::internal::explore
