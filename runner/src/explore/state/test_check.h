// A failed comparison as an exported test makes it: with mr::Parts, on other records than the
// run's.
#pragma once

#include "explore/domain/hypothesis.h"

namespace gtest_mr::internal::explore {

// The word that starts every marker of a run, from text that has one; or empty.
std::string RunWordIn(std::string_view text);

struct TestOperand : Operand {
  Json steps = Json::Array();  // the members of mr::Parts to call: {"call", "at", "value"}
  std::string name{};          // of a constant, or of the value in a step
};

struct TestCheck {
  TestOperand actual;
  std::string matcher;
  TestOperand expected;
};

// Nothing if there is none, or if it holds on the failure's own replies.
std::optional<TestCheck> TestCheckOf(const Result& result);

}  // namespace gtest_mr::internal::explore
