// Filters that are one parameter with a small language: `state = "open"` or `price ge 10`.
#include <array>

#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

struct Dialect {
  std::string_view equal;
  std::string_view at_least;
  std::string_view at_most;
  std::string_view conjunction;
  std::string_view quote;
};

// Those of OData, RSQL and Google's APIs.
constexpr std::array kDialects = {
    Dialect{" eq ", " ge ", " le ", " and ", "'"},
    Dialect{"==", "=ge=", "=le=", ";", "\""},
    Dialect{"=", ">=", "<=", " AND ", "\""},
};

bool Shows(std::string description, std::string_view symbol) {
  std::ranges::replace(description, '`', ' ');
  std::ranges::replace(description, ',', ' ');
  return description.find(symbol) != std::string::npos;
}

const Dialect* DialectOf(const ListParameter& parameter) {
  if (!parameter.schema->Is(Schema::kString) || !parameter.schema->values.empty() ||
      !HasOnlyWords(parameter.name, term::kExpressionParameters))
    return nullptr;
  return FindIf(kDialects,
                [&](const Dialect& each) { return Shows(parameter.description, each.equal); });
}

// As in `state = OPEN`.
bool HasBareValues(const ListParameter& parameter, const Field& field) {
  return std::ranges::any_of(field.values, [&](const Json& value) {
    return Shows(parameter.description, "= " + value.Text()) ||
           Shows(parameter.description, "=" + value.Text());
  });
}

void AddClauses(List& list, const ListParameter& expression, const Dialect& dialect,
                const Field& field) {
  const bool is_bare = field.IsNumber() || field.IsFlag() || HasBareValues(expression, field) ||
                       field.schema->format == "int64" || (field.IsTime() && dialect.quote == "'");
  // Many small languages have a plain "=", and each joins clauses in its own way.
  const bool may_join = dialect.equal != "=" || Shows(expression.description, " AND ");
  const auto add = [&](Filter::Kind kind, std::string_view symbol, const char* suffix) {
    ListParameter parameter{field, expression.pointer, expression.in_body};
    parameter.name = expression.name + "." + field.name + suffix;
    parameter.description = expression.description;
    parameter.required = false;
    parameter.default_value.reset();
    const bool is_spaced =
        symbol[0] != ' ' && Shows(expression.description, " " + std::string(dialect.equal) + " ");
    const std::string gap = is_spaced ? " " : "";
    parameter.clause = {
        SpellingIn(expression.description, field.name) + gap + std::string(symbol) + gap,
        std::string(is_bare ? "" : dialect.quote),
        std::string(may_join ? dialect.conjunction : "")};
    // The grammar is read from an example, so only an experiment can show that it was read rightly.
    list.filters.push_back({.parameter = &list.parameters.emplace_back(parameter),
                            .kind = kind,
                            .field = field.name,
                            .is_inclusive = true,
                            .is_certain = false,
                            .source = Source::kProse});
  };
  if (!field.IsTime()) add(Filter::Kind::kEqual, dialect.equal, "");
  if (!field.IsNumber() && !field.IsTime() && field.schema->format != "int64") return;
  if (Shows(expression.description, dialect.at_least))
    add(Filter::Kind::kAtLeast, dialect.at_least, ".min");
  if (Shows(expression.description, dialect.at_most))
    add(Filter::Kind::kAtMost, dialect.at_most, ".max");
}

}  // namespace

bool IsExpression(const ListParameter& parameter) { return DialectOf(parameter) != nullptr; }

void FindClauses(List& list, const Shape& item) {
  const ListParameter* const expression = FindIf(list.parameters, IsExpression);
  if (expression == nullptr) return;
  for (const Field& field : item.fields) {
    if (!field.IsList() && field.schema->properties.empty() &&
        Mentions(expression->description, field.name))
      AddClauses(list, *expression, *DialectOf(*expression), field);
  }
}

}  // namespace gtest_mr::internal::explore
