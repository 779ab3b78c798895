#include "explore/verifier/matchers.h"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "explore/domain/record.h"
#include "explore/domain/values.h"
#include "gtest_mr/collections/collection_matchers.h"
#include "gtest_mr/json/json_matchers.h"
#include "gtest_mr/numbers/near.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

using Items = std::vector<Json>;

template <typename T>
std::optional<std::string> Explained(const T& actual, const testing::Matcher<const T&>& matcher) {
  testing::StringMatchResultListener why;
  if (matcher.MatchAndExplain(actual, &why)) return std::nullopt;
  return why.str();
}

[[noreturn]] void CannotCompare(const Json& value, std::string_view wanted) {
  throw Undecided{Cause::kRelation, Brief(value) + " is not " + std::string(wanted),
                  "correct the relation"};
}

Items ItemsIn(const Json& value) {
  if (!value.IsArray()) CannotCompare(value, "a list");
  return {value.begin(), value.end()};
}

double AmountIn(const Json& value) {
  const std::optional<double> amount = MagnitudeOf(value);
  if (!amount) CannotCompare(value, "a number or a time");
  return *amount;
}

testing::Matcher<const Items&> OnItems(std::string_view name, const Items& expected) {
  if (name == "SameItemsAs") return SameItemsAs(Items(expected));
  if (name == "SameSequenceAs") return SameSequenceAs(Items(expected));
  if (name == "IsReverseOf") return IsReverseOf(Items(expected));
  if (name == "Includes") return Includes(Items(expected));
  if (name == "IsIncludedIn") return IsIncludedIn(Items(expected));
  return IsDisjointFrom(Items(expected));
}

bool IsInOrder(const Items& items, bool rises) {
  return std::ranges::is_sorted(items, [&](const Json& a, const Json& b) {
    const bool are_amounts = MagnitudeOf(a) && MagnitudeOf(b);
    const auto is_less = [&](const Json& x, const Json& y) {
      return are_amounts ? AmountIn(x) < AmountIn(y) : x < y;
    };
    return rises ? is_less(a, b) : is_less(b, a);
  });
}

bool Accepts(const Json& actual, std::string_view name, const Json& expected) {
  if (name == "Eq" || name == "HasStatus") return actual == expected;
  if (name == "Ne") return actual != expected;
  if (name == "Lt") return AmountIn(actual) < AmountIn(expected);
  if (name == "Le") return AmountIn(actual) <= AmountIn(expected);
  if (name == "Gt") return AmountIn(actual) > AmountIn(expected);
  if (name == "Ge") return AmountIn(actual) >= AmountIn(expected);
  if (name == "Contains" || name == "Lacks")
    return (std::ranges::count(ItemsIn(actual), expected) > 0) == (name == "Contains");
  if (name == "HasSubstr" || name == "LacksSubstr")
    return (actual.Text().find(expected.Text()) != std::string::npos) == (name == "HasSubstr");
  if (name == "SizeIs") return static_cast<double>(ItemsIn(actual).size()) == AmountIn(expected);
  if (name == "SizeAtMost")
    return static_cast<double>(ItemsIn(actual).size()) <= AmountIn(expected);
  if (name == "IsSuccess") return Response{static_cast<int>(AmountIn(actual))}.ok();
  if (name == "IsRefused") return Response{static_cast<int>(AmountIn(actual))}.refused();
  const Items items = ItemsIn(actual);
  if (name == "HasNoRepeats") return std::set(items.begin(), items.end()).size() == items.size();
  return IsInOrder(items, name == "IsAscending");
}

const std::vector<NamedMatcher>& NamedMatchers() {
  static const std::vector<NamedMatcher> matchers = {
      {"Eq", true, "testing::Eq($)"},
      {"Ne", true, "testing::Ne($)"},
      {"Lt", true, "testing::Lt($)"},
      {"Le", true, "testing::Le($)"},
      {"Gt", true, "testing::Gt($)"},
      {"Ge", true, "testing::Ge($)"},
      {"Near", true, "mr::Near($, 0.005)"},
      {"JsonEq", true, "mr::JsonEq($)"},
      {"JsonIncludes", true, "mr::JsonIncludes($)"},
      {"SameItemsAs", true, "mr::SameItemsAs($)"},
      {"SameSequenceAs", true, "mr::SameSequenceAs($)"},
      {"IsReverseOf", true, "mr::IsReverseOf($)"},
      {"Includes", true, "mr::Includes($)"},
      {"IsIncludedIn", true, "mr::IsIncludedIn($)"},
      {"IsDisjointFrom", true, "mr::IsDisjointFrom($)"},
      {"Contains", true, "testing::Contains($)"},
      {"Lacks", true, "testing::Not(testing::Contains($))"},
      {"HasSubstr", true, "testing::HasSubstr($)"},
      {"LacksSubstr", true, "testing::Not(testing::HasSubstr($))"},
      {"SizeIs", true, "testing::SizeIs($)"},
      {"SizeAtMost", true, "testing::SizeIs(testing::Le($))"},
      {"HasNoRepeats", false, ""},
      {"IsAscending", false, ""},
      {"IsDescending", false, ""},
      {"HasStatus", true, "mr::HasStatus($)"},
      {"IsSuccess", false, "mr::IsSuccess()"},
      {"IsRefused", false, "mr::IsRefused()"},
  };
  return matchers;
}

}  // namespace

std::vector<std::string> MatcherNames() {
  std::vector<std::string> names;
  names.reserve(NamedMatchers().size());
  for (const NamedMatcher& matcher : NamedMatchers()) names.emplace_back(matcher.name);
  return names;
}

const NamedMatcher* FindMatcher(std::string_view name) {
  const auto found = std::ranges::find(NamedMatchers(), name, &NamedMatcher::name);
  return found == NamedMatchers().end() ? nullptr : &*found;
}

std::optional<std::string> Mismatch(const Json& actual, std::string_view matcher,
                                    const Json& expected) {
  if (IsAmong(matcher,
              "SameItemsAs SameSequenceAs IsReverseOf Includes IsIncludedIn IsDisjointFrom")) {
    return Explained(ItemsIn(actual), OnItems(matcher, ItemsIn(expected)));
  }
  if (matcher == "JsonEq") return Explained<Json>(actual, JsonEq(expected));
  if (matcher == "JsonIncludes") return Explained<Json>(actual, JsonIncludes(expected));
  if (matcher == "Near")
    return Explained<double>(AmountIn(actual), Near(AmountIn(expected), 0.005));
  return Accepts(actual, matcher, expected) ? std::nullopt : std::optional<std::string>("");
}

}  // namespace gtest_mr::internal::explore
