#include "explore/verifier/sensitivity.h"

#include <gtest/gtest.h>

#include "explore/verifier/expect.h"

namespace gtest_mr::internal::explore {
namespace {
namespace sensitivity_test {

bool IsEvidence(const char* actual, Match match, const char* expected) {
  const SensitivityWatch watch;
  EXPECT_FALSE(
      Expect(Constant(Json::Parse(actual)), match, Constant(Json::Parse(expected))).failed());
  return watch.has_evidence();
}

TEST(Sensitivity, ACheckOnAValueThatIsThereIsEvidence) {
  EXPECT_TRUE(IsEvidence(R"("a")", Match::kEq, R"("a")"));
  EXPECT_TRUE(IsEvidence("false", Match::kEq, "false"));
  EXPECT_TRUE(IsEvidence("3", Match::kGe, "3"));
  EXPECT_TRUE(IsEvidence("[]", Match::kReadsBackAs, "[]"));
  EXPECT_TRUE(IsEvidence("[1, 2]", Match::kIsAscending, "null"));
  EXPECT_TRUE(IsEvidence("[1]", Match::kHasNoRepeats, "null"));
  EXPECT_TRUE(IsEvidence("[1]", Match::kIsIncludedIn, "[1, 2]"));
}

TEST(Sensitivity, SoIsOneThatRulesAValueOut) {
  EXPECT_TRUE(IsEvidence("[]", Match::kLacks, "7"));
  EXPECT_TRUE(IsEvidence("null", Match::kNe, "7"));
  EXPECT_TRUE(IsEvidence(R"("")", Match::kLacksSubstr, R"("mr")"));
}

TEST(Sensitivity, ACheckOnNothingIsNone) {
  EXPECT_FALSE(IsEvidence("null", Match::kEq, "null"));
  EXPECT_FALSE(IsEvidence("[]", Match::kSameItemsAs, "[]"));
  EXPECT_FALSE(IsEvidence("[1]", Match::kIncludes, "[]"));
  EXPECT_FALSE(IsEvidence("[]", Match::kIsAscending, "null"));
}

}  // namespace sensitivity_test
}  // namespace
}  // namespace gtest_mr::internal::explore
