// Which parameters of a list select items, and by which field.
#include <algorithm>

#include "explore/analyst/passes.h"
#include "explore/analyst/shapes.h"
#include "gtest_mr/support/text.h"
#include "service/words.h"

namespace gtest_mr::internal::explore {
namespace {

using FilterKind = Filter::Kind;

constexpr std::string_view kFromWords =
    "min minimum from since after gte gteq ge gt start above over";
constexpr std::string_view kToWords =
    "max maximum to until till before lte lteq le lt end below under";
constexpr std::string_view kFromPhrases =
    "at least|or more|or later|or after|or above|after|greater than|more than|later "
    "than|lowest|earliest";
constexpr std::string_view kToPhrases =
    "at most|or less|or earlier|or before|or below|before|less than|earlier than|highest|latest|no "
    "more than";
constexpr std::string_view kSearchWords =
    "q query search keyword term text contains icontains cont like";

// "is_archived" and "archived", "created_at" and "created", "price_cents" and "price".
std::string BareStem(std::string_view name) {
  return StemOf(Joined(
      WordsBut(name,
               "is has filter q where only eq exact iexact in any at on date time cent minor"),
      " "));
}

// The member by which a filter names an object.
std::string KeyMember(const Schema& object, bool wants_number) {
  for (const char* const name : {"login", "username", "slug", "name", "id"}) {
    const Schema::Property* const property = object.FindProperty(name);
    if (property != nullptr && property->schema->Is(Schema::kNumber) == wants_number) return name;
  }
  return "";
}

std::optional<bool> IsInclusive(const Knob& knob) {
  if (HasWord(knob.name, "gte lte ge le gteq lteq")) return true;
  if (HasWord(knob.name, "gt lt") || SaysAny(knob.description, "exclusive|strictly|not including"))
    return false;
  if (SaysAny(knob.description,
              "inclusive|at least|at most|or more|or less|or fewer|or later|or earlier|or after|or "
              "before|or equal|or above|or below|or higher|or lower|or greater|no more than|no "
              "less than|and "
              "including")) {
    return true;
  }
  if (SaysAny(knob.description, "more than|less than|greater than|fewer than|above|below"))
    return false;
  return HasWord(knob.name, "min max minimum maximum") ? std::optional(true) : std::nullopt;
}

// The one field of that kind which the description names; or empty.
std::string FieldDescribed(const Knob& knob, const Shape& item) {
  Words found;
  for (const Field& field : item.fields) {
    const bool fits = knob.IsTime() ? field.IsTime()
                                    : ScalarOf(*knob.schema).types == ScalarOf(*field.schema).types;
    const std::string words = Joined(WordsBut(field.name, "at on is date time cent"), " ");
    if (fits && Mentions(knob.description, words)) found.push_back(field.name);
  }
  return found.size() == 1 ? found[0] : "";
}

std::optional<Filter> AsRange(const Knob& knob, const Shape& item) {
  if (!knob.IsNumber() && !knob.IsTime() && !knob.IsText()) return std::nullopt;
  Filter filter{&knob};
  filter.field = FieldNamed(item, knob.name, knob.IsNumber());
  // Under a field's own name, only the description can make it a bound.
  const bool by_name = filter.field.empty();
  const bool is_from =
      by_name ? HasWord(knob.name, kFromWords) : SaysAny(knob.description, kFromPhrases);
  const bool is_to = by_name ? HasWord(knob.name, kToWords) : SaysAny(knob.description, kToPhrases);
  if (is_from == is_to) return std::nullopt;
  filter.kind = is_from ? FilterKind::kAtLeast : FilterKind::kAtMost;
  filter.is_inclusive = IsInclusive(knob);
  if (by_name) {
    filter.field =
        FieldNamed(item, Joined(WordsBut(knob.name, is_from ? kFromWords : kToWords), " "), true);
  }
  if (filter.field.empty()) {
    filter.field = FieldDescribed(knob, item);
    // A window may select what overlaps it, and then compares with another field.
    filter.is_certain = !SaysAny(knob.description, "overlap|overlapping|during|available|free");
  }
  return filter.field.empty() ? std::nullopt : std::optional(filter);
}

std::optional<Filter> AsSearch(const Knob& knob, const Shape& item) {
  const bool is_named = HasOnlyWords(knob.name, std::string(kSearchWords) + " filter") &&
                        HasWord(knob.name, kSearchWords);
  const std::string field = FieldNamed(
      item, Joined(WordsBut(knob.name, std::string(kSearchWords) + " prefix startswith"), " "),
      false);
  const bool is_partial =
      !field.empty() &&
      (HasWord(knob.name, "contains icontains cont like prefix startswith search") ||
       HasWord(knob.description, "contain containing substring partial search prefix"));
  const Field* const target = item.Find(field);
  if (!knob.IsText() || !(is_named || (is_partial && target != nullptr && target->IsText())))
    return std::nullopt;
  return Filter{&knob, FilterKind::kSearch, field};
}

std::optional<Filter> AsEquality(const Knob& knob, const Shape& item) {
  Filter filter{&knob};
  const bool includes =
      knob.IsFlag() && !HasWord(knob.description, "only") &&
      (HasWord(knob.name, "include show with") || HasWord(knob.description, "include show also")) &&
      !HasWord(knob.description, "exclude filter");
  const bool keeps_by = !includes && EndsWithWord(knob.name, "by");
  const std::string words =
      keeps_by ? knob.name
               : Joined(WordsBut(knob.name, includes ? "include show with" : "by"), " ");
  filter.field = FieldNamed(item, words, ScalarOf(*knob.schema).Is(Schema::kNumber));
  if (includes) {
    filter.kind = FilterKind::kInclude;
    return filter;
  }
  if (filter.field.empty()) {
    filter.is_certain = false;
    filter.field = item.is_open && IsLetter(knob.name[0]) ? knob.name : FieldDescribed(knob, item);
  }
  const Field* const field = item.Find(filter.field);
  if (filter.field.empty() || knob.IsTime() ||
      (field != nullptr && (field->IsFlag() != knob.IsFlag() || field->IsTime()))) {
    return std::nullopt;
  }
  filter.takes_many =
      knob.IsList() || SaysAny(knob.description, "comma separated|separated by comma");
  return filter;
}

bool IsForPagesOrOrder(const List& list, const Knob& knob) {
  return &knob == list.paging.size || &knob == list.paging.position ||
         HasOnlyWords(knob.name,
                      "field expand embed select format lang language locale callback sort order "
                      "by direction page cursor include") ||
         std::ranges::any_of(list.sorts,
                             [&](const Sort& sort) { return sort.query.Has(knob.name); });
}

}  // namespace

std::string FieldNamed(const Shape& item, const std::string& words, bool wants_number) {
  const std::string stem = BareStem(words);
  std::string loose;
  for (const Field& field : item.fields) {
    const Schema& scalar = ScalarOf(*field.schema);
    const std::string own = BareStem(field.name);
    const bool is_exact = StemOf(field.name) == StemOf(words);
    if (!is_exact && (stem.empty() || own.empty())) continue;
    if (scalar.properties.empty()) {
      if (is_exact) return field.name;
      if (own == stem || own == stem + "id" || own == stem + "count") loose = field.name;
      continue;
    }
    // Of an array of objects, the items are compared by any of their keys.
    std::string member = own == stem ? KeyMember(scalar, wants_number) : "";
    if (own == stem && scalar.FindProperty("amount") != nullptr) member = "amount";
    for (const Schema::Property& property : scalar.properties) {
      if (own + StemOf(property.name) == stem) member = property.name;
    }
    if (!member.empty() && loose.empty())
      loose = field.IsList() ? field.name : "/" + field.name + "/" + member;
  }
  return loose;
}

void FindFilters(List& list, const Shape& item) {
  for (const Knob& knob : list.knobs) {
    if (IsExpression(knob)) continue;
    if (IsForPagesOrOrder(list, knob) && item.Find(knob.name) == nullptr) continue;
    if (&knob == list.paging.size || &knob == list.paging.position) continue;
    std::optional<Filter> filter = AsRange(knob, item);
    if (!filter) filter = AsSearch(knob, item);
    if (!filter) filter = AsEquality(knob, item);
    if (!filter) continue;
    // Without items of the run's own, a name alone is weak evidence of what a parameter does.
    const bool says_so =
        HasWord(knob.description, "only filter filtered restrict inclusive exclusive");
    const bool has_own = list.resource != nullptr && list.resource->create != nullptr;
    const bool is_evident =
        !knob.IsFlag() && !knob.IsText() &&
        (filter->kind != FilterKind::kEqual || BareStem(knob.name) == BareStem(filter->field));
    filter->is_certain = filter->is_certain && (has_own || says_so || is_evident);
    list.filters.push_back(*filter);
  }
  FindClauses(list, item);
}

}  // namespace gtest_mr::internal::explore
