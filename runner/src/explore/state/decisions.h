// What a person can decide in a review.
#pragma once

#include "explore/state/stored_state.h"

namespace gtest_mr::internal::explore {

enum class Decision : std::uint8_t { kAccept, kReject, kKnown, kYes, kNo };

// What waits: a question, a finding with all its relations, or a relation that passed.
struct Matter {
  std::string id;
  std::vector<const Entry*> entries;

  bool is_question() const { return !entries[0]->question.empty(); }
  bool is_finding() const { return entries[0]->verdict == Verdict::kFail; }
};

// Findings first, then questions.
std::vector<Matter> WaitingMatters(const StoredState& stored);

// The same, with like questions as one matter. Its id is that of the first.
std::vector<Matter> WithLikeQuestionsJoined(const std::vector<Matter>& matters);
// Of a matter that is a question.
std::string QuestionOf(const Matter& matter);

// Gives the number of relations that it decided. Throws Error for an id that is unknown, or that
// the decision does not fit. "all" stands for every relation that passed and waits.
std::size_t Decide(StoredState& stored, const std::string& id, Decision decision);

}  // namespace gtest_mr::internal::explore
