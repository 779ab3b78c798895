// A pattern states a check once, here. The same comparison judges it, explains a failure, and
// becomes the check of an exported test.
//
//   Judgement stays = Expect(At(after, "name"), Match::kEq, At(before, "name"));
//   if (stays.failed()) return stays.Meaning("the name changes").Showing("write", reply);
#pragma once

#include "explore/domain/hypothesis.h"
#include "explore/verifier/matchers.h"

namespace gtest_mr::internal::explore {

Judgement Expect(const Operand& actual, Match match, const Operand& expected = {});
// For a check that no comparison of replies can state. It cannot be exported.
Judgement ExpectThat(bool holds);

// For what a pattern must know before it can check anything.
inline bool Matches(const Operand& actual, Match match, const Operand& expected = {}) {
  return !MatcherFor(match).mismatch(actual, expected);
}

}  // namespace gtest_mr::internal::explore
