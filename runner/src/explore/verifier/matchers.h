// The one table of matchers: how each judges, and how it is written in C++.
#pragma once

#include "explore/domain/comparison.h"

namespace gtest_mr::internal::explore {

enum class Match : std::uint8_t {
  kEq,
  kNe,
  kLt,
  kLe,
  kGt,
  kGe,
  kNear,
  kJsonEq,
  kJsonIncludes,
  kReadsBackAs,
  kSameItemsAs,
  kSameSequenceAs,
  kIsReverseOf,
  kIncludes,
  kIsIncludedIn,
  kIsDisjointFrom,
  kContains,
  kLacks,
  kHasSubstr,
  kLacksSubstr,
  kSizeIs,
  kSizeAtMost,
  kHasNoRepeats,
  kIsAscending,
  kIsDescending,
  kHasStatus,
  kIsSuccess,
  kIsRefused
};

struct Matcher {
  // The type of its operands in C++.
  enum class Form : std::uint8_t { kJson, kNumber, kText, kSize, kStatus };

  Match match;
  std::string_view name;
  Form form;
  std::string_view code;  // "$" stands for the expected value, and "@" for the actual one
  // Nothing if it holds, and else why not, which may be empty. Throws Undecided for values of a
  // kind that it cannot compare.
  std::optional<std::string> (*mismatch)(const Operand& actual, const Operand& expected);

  bool takes_value() const { return code.find('$') != std::string_view::npos; }
};

const Matcher& MatcherFor(Match match);
// Null if there is none.
const Matcher* FindMatcher(std::string_view name);
std::vector<std::string> MatcherNames();

}  // namespace gtest_mr::internal::explore
