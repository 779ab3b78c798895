#include "explore/domain/refinement.h"

#include <gtest/gtest.h>

namespace gtest_mr::internal::explore {
namespace {

TEST(Refinement, EveryKindHasANameThatLeadsBackToIt) {
  for (int number = 0; number <= static_cast<int>(Refinement::Kind::kUnknown); ++number) {
    const auto kind = static_cast<Refinement::Kind>(number);
    EXPECT_EQ(RefinementKindNamed(NameOf(kind)), kind);
  }
  EXPECT_EQ(RefinementKindNamed("trimmed"), std::nullopt);
}

TEST(Refinement, ATombstoneKeepsAStateButNotATime) {
  const auto marked_by = [](const Json& value) {
    return Tombstone(Refinement::Kind::kStaysReadable, "mark", value);
  };
  EXPECT_EQ(marked_by("2026-01-02T03:04:05Z"), marked_by("2027-01-02T03:04:05Z"));
  EXPECT_EQ(marked_by(1700000000), marked_by(1800000000));
  EXPECT_NE(marked_by("deleted"), marked_by("archived"));
}

}  // namespace
}  // namespace gtest_mr::internal::explore
