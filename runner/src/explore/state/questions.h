// Questions that differ only in their resource, so that each form is asked once.
#pragma once

#include "explore/domain/hypothesis.h"

namespace gtest_mr::internal::explore {

struct Question {
  // Around the resource; all of it is `before` if it names none.
  std::string before;
  std::string after;
  std::string noun;  // as the first has it; or empty
  Words resources{};
  Words relations{};

  // "Should bob be able to read alice's notes and tags?"
  std::string Text() const;
};

void AddQuestion(std::vector<Question>& questions, const std::string& text,
                 const Hypothesis& hypothesis);

}  // namespace gtest_mr::internal::explore
