#include "explore/verifier/matchers.h"

#include <set>

#include <gmock/gmock.h>

#include "gtest_mr/collections/collection_matchers.h"
#include "gtest_mr/json/json_matchers.h"
#include "gtest_mr/numbers/near.h"

namespace gtest_mr::internal::explore {
namespace {

using Items = std::vector<Json>;
using Why = std::optional<std::string>;
using Value = const Operand&;

Why Unless(bool holds) { return holds ? Why() : Why(""); }

template <typename T>
Why Explained(const T& actual, const testing::Matcher<const T&>& matcher) {
  testing::StringMatchResultListener why;
  return matcher.MatchAndExplain(actual, &why) ? Why() : why.str();
}

[[noreturn]] void CannotCompare(Value operand, std::string_view wanted) {
  throw Undecided{Cause::kRelation, Brief(operand.value) + " is not " + std::string(wanted),
                  remedy::kCorrectRelation};
}

const Json& ArrayIn(Value operand) {
  if (!operand.value.IsArray()) CannotCompare(operand, "a list");
  return operand.value;
}

double AmountIn(Value operand) {
  const std::optional<double> amount = MagnitudeOf(operand.value);
  if (!amount) CannotCompare(operand, "a number or a time");
  return *amount;
}

Items ItemsIn(Value list) { return {ArrayIn(list).begin(), list.value.end()}; }
double SizeOf(Value list) { return static_cast<double>(ArrayIn(list).size()); }
bool Has(Value list, Value item) { return internal::Holds(ArrayIn(list), item.value); }
bool HasPart(Value text, Value part) {
  return text.value.Text().find(part.value.Text()) != std::string::npos;
}
bool IsStatus(Value operand) { return operand.part == Operand::Part::kStatus; }
// For a status that a reply has in its body.
Response StatusIn(Value number) { return {static_cast<int>(AmountIn(number))}; }

Why Repeats(Value list) {
  std::set<Json> seen;
  for (const Json& item : ArrayIn(list)) {
    if (!seen.insert(item).second) return "twice: " + Brief(item);
  }
  return std::nullopt;
}

Why Disorder(Value keys, bool rises) {
  const auto is_less = [](const Json& a, const Json& b) {
    return MagnitudeOf(a) && MagnitudeOf(b) ? MagnitudeOf(a) < MagnitudeOf(b) : a < b;
  };
  const bool is_sorted = std::ranges::is_sorted(ArrayIn(keys), [&](const Json& a, const Json& b) {
    return rises ? is_less(a, b) : is_less(b, a);
  });
  return is_sorted ? Why() : "the keys: " + Brief(keys.value);
}

using Form = Matcher::Form;

constexpr Matcher kMatchers[] = {
    {Match::kEq, "Eq", Form::kJson, "testing::Eq($)",
     [](Value a, Value b) { return Unless(a.value == b.value); }},
    {Match::kNe, "Ne", Form::kJson, "testing::Ne($)",
     [](Value a, Value b) { return Unless(a.value != b.value); }},
    {Match::kLt, "Lt", Form::kNumber, "testing::Lt($)",
     [](Value a, Value b) { return Unless(AmountIn(a) < AmountIn(b)); }},
    {Match::kLe, "Le", Form::kNumber, "testing::Le($)",
     [](Value a, Value b) { return Unless(AmountIn(a) <= AmountIn(b)); }},
    {Match::kGt, "Gt", Form::kNumber, "testing::Gt($)",
     [](Value a, Value b) { return Unless(AmountIn(a) > AmountIn(b)); }},
    {Match::kGe, "Ge", Form::kNumber, "testing::Ge($)",
     [](Value a, Value b) { return Unless(AmountIn(a) >= AmountIn(b)); }},
    {Match::kNear, "Near", Form::kNumber, "mr::Near($, 0.005)",
     [](Value a, Value b) { return Explained<double>(AmountIn(a), Near(AmountIn(b), 0.005)); }},
    {Match::kJsonEq, "JsonEq", Form::kJson, "mr::JsonEq($)",
     [](Value a, Value b) { return Explained<Json>(a.value, JsonEq(b.value)); }},
    {Match::kJsonIncludes, "JsonIncludes", Form::kJson, "mr::JsonIncludes($)",
     [](Value a, Value b) { return Explained<Json>(a.value, JsonIncludes(b.value)); }},
    {Match::kReadsBackAs, "ReadsBackAs", Form::kJson, "mr::ReadsBackAs($)",
     [](Value a, Value b) { return Unless(Agree(b.leeway, b.value, a.value).holds); }},
    {Match::kSameItemsAs, "SameItemsAs", Form::kJson, "mr::SameItemsAs($)",
     [](Value a, Value b) { return Explained<Items>(ItemsIn(a), SameItemsAs(ItemsIn(b))); }},
    {Match::kSameSequenceAs, "SameSequenceAs", Form::kJson, "mr::SameSequenceAs($)",
     [](Value a, Value b) { return Explained<Items>(ItemsIn(a), SameSequenceAs(ItemsIn(b))); }},
    {Match::kIsReverseOf, "IsReverseOf", Form::kJson, "mr::IsReverseOf($)",
     [](Value a, Value b) { return Explained<Items>(ItemsIn(a), IsReverseOf(ItemsIn(b))); }},
    {Match::kIncludes, "Includes", Form::kJson, "mr::Includes($)",
     [](Value a, Value b) { return Explained<Items>(ItemsIn(a), Includes(ItemsIn(b))); }},
    {Match::kIsIncludedIn, "IsIncludedIn", Form::kJson, "mr::IsIncludedIn($)",
     [](Value a, Value b) { return Explained<Items>(ItemsIn(a), IsIncludedIn(ItemsIn(b))); }},
    {Match::kIsDisjointFrom, "IsDisjointFrom", Form::kJson, "mr::IsDisjointFrom($)",
     [](Value a, Value b) { return Explained<Items>(ItemsIn(a), IsDisjointFrom(ItemsIn(b))); }},
    {Match::kContains, "Contains", Form::kJson, "testing::Contains($)",
     [](Value a, Value b) { return Unless(Has(a, b)); }},
    {Match::kLacks, "Lacks", Form::kJson, "testing::Not(testing::Contains($))",
     [](Value a, Value b) { return Unless(!Has(a, b)); }},
    {Match::kHasSubstr, "HasSubstr", Form::kText, "testing::HasSubstr($)",
     [](Value a, Value b) { return Unless(HasPart(a, b)); }},
    {Match::kLacksSubstr, "LacksSubstr", Form::kText, "testing::Not(testing::HasSubstr($))",
     [](Value a, Value b) { return Unless(!HasPart(a, b)); }},
    {Match::kSizeIs, "SizeIs", Form::kSize, "testing::SizeIs($)",
     [](Value a, Value b) { return Unless(SizeOf(a) == AmountIn(b)); }},
    {Match::kSizeAtMost, "SizeAtMost", Form::kSize, "testing::SizeIs(testing::Le($))",
     [](Value a, Value b) { return Unless(SizeOf(a) <= AmountIn(b)); }},
    {Match::kHasNoRepeats, "HasNoRepeats", Form::kJson,
     "mr::SameItemsAs(std::set<mr::Json>(@.begin(), @.end()))",
     [](Value a, Value) { return Repeats(a); }},
    {Match::kIsAscending, "IsAscending", Form::kJson,
     "testing::WhenSortedBy(std::less<>(), testing::ElementsAreArray(@))",
     [](Value a, Value) { return Disorder(a, /*rises=*/true); }},
    {Match::kIsDescending, "IsDescending", Form::kJson,
     "testing::WhenSortedBy(std::greater<>(), testing::ElementsAreArray(@))",
     [](Value a, Value) { return Disorder(a, /*rises=*/false); }},
    {Match::kHasStatus, "HasStatus", Form::kStatus, "mr::HasStatus($)",
     [](Value a, Value b) { return Unless(a.value == b.value); }},
    {Match::kIsSuccess, "IsSuccess", Form::kStatus, "mr::IsSuccess()",
     [](Value a, Value) { return Unless(IsStatus(a) ? a.replies[0]->ok() : StatusIn(a).ok()); }},
    {Match::kIsRefused, "IsRefused", Form::kStatus, "mr::IsRefused()",
     [](Value a, Value) {
       return Unless(IsStatus(a) ? a.replies[0]->refused() : StatusIn(a).refused());
     }},
};

}  // namespace

const Matcher& MatcherFor(Match match) {
  return *std::ranges::find(kMatchers, match, &Matcher::match);
}

const Matcher* FindMatcher(std::string_view name) {
  const Matcher* const found = std::ranges::find(kMatchers, name, &Matcher::name);
  return found == std::end(kMatchers) ? nullptr : found;
}

std::vector<std::string> MatcherNames() {
  std::vector<std::string> names;
  for (const Matcher& matcher : kMatchers) names.emplace_back(matcher.name);
  return names;
}

}  // namespace gtest_mr::internal::explore
