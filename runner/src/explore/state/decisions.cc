#include "explore/state/decisions.h"

#include "explore/patterns/catalogue.h"
#include "explore/state/questions.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/spelling.h"

namespace gtest_mr::internal::explore {
namespace {

void TakeAnswer(Entry& entry, bool is_yes) {
  Hypothesis& hypothesis = entry.hypothesis;
  entry.Chronicle(entry.question + (is_yes ? " Yes." : " No."));
  entry.standing = is_yes == entry.holds_if_yes ? Standing::kEstablished : Standing::kRejected;
  // That another user may do something is a relation too.
  const Pattern* const pattern = FindPattern(hypothesis.pattern);
  if (entry.standing == Standing::kRejected && pattern != nullptr &&
      pattern->wording_if_allowed != nullptr) {
    entry.standing = Standing::kEstablished;
    hypothesis.bindings["allowed"] = true;
    hypothesis.wording = pattern->wording_if_allowed(hypothesis.bindings);
  }
  if (hypothesis.origin == Origin::kRule) hypothesis.origin = Origin::kUser;
  entry.question.clear();
}

std::vector<Entry*> Chosen(StoredState& stored, const std::string& id, Decision decision) {
  std::vector<Entry*> entries = stored.Named(id);
  if (id == "all" && decision == Decision::kAccept) {
    for (auto& [name, entry] : stored.entries) {
      if (entry.standing == Standing::kWaiting && entry.verdict == Verdict::kPass)
        entries.push_back(&entry);
    }
    return entries;
  }
  if (!entries.empty()) return entries;
  Words known;
  for (const auto& [name, entry] : stored.entries) known.push_back(name);
  const std::optional<std::string> nearest = NearestSpelling(id, known);
  throw Error("the state folder has no relation or finding " + Brief(id) + "; " +
              (nearest ? "did you mean " + *nearest + "?" : "see gtest-mr review --list"));
}

}  // namespace

std::vector<Matter> WaitingMatters(const StoredState& stored) {
  std::vector<Matter> matters;
  for (const auto& [id, entry] : stored.entries) {
    if (entry.standing != Standing::kWaiting) continue;
    const std::string name = entry.verdict == Verdict::kFail ? entry.hypothesis.finding : id;
    const auto same = std::ranges::find(matters, name, &Matter::id);
    (same == matters.end() ? matters.emplace_back(Matter{name, {}}) : *same)
        .entries.push_back(&entry);
  }
  std::ranges::stable_sort(matters, {}, [](const Matter& matter) {
    return matter.is_finding() ? 0 : matter.is_question() ? 1 : 2;
  });
  return matters;
}

std::vector<Matter> WithLikeQuestionsJoined(const std::vector<Matter>& matters) {
  std::vector<Question> questions;
  for (const Matter& matter : matters) {
    const Entry& entry = *matter.entries[0];
    if (matter.is_question()) AddQuestion(questions, entry.question, entry.hypothesis);
  }
  std::map<std::string, std::string> firsts;  // by relation
  for (const Question& question : questions) {
    for (const std::string& id : question.relations) firsts[id] = question.relations[0];
  }
  std::vector<Matter> joined;
  for (const Matter& matter : matters) {
    const auto first = firsts.contains(matter.id)
                           ? std::ranges::find(joined, firsts[matter.id], &Matter::id)
                           : joined.end();
    if (first == joined.end()) {
      joined.push_back(matter);
    } else {
      first->entries.push_back(matter.entries[0]);
    }
  }
  return joined;
}

std::string QuestionOf(const Matter& matter) {
  std::vector<Question> questions;
  for (const Entry* const entry : matter.entries)
    AddQuestion(questions, entry->question, entry->hypothesis);
  return questions[0].Text();
}

std::size_t Decide(StoredState& stored, const std::string& id, Decision decision) {
  const std::vector<Entry*> entries = Chosen(stored, id, decision);
  const std::string how_to_answer = " is a question; use --answer " + id + "=yes, or =no";
  for (Entry* const entry : entries) {
    const bool is_answer = decision == Decision::kYes || decision == Decision::kNo;
    if (is_answer && entry->question.empty())
      throw Error(id + " has no open question; use --accept or --reject");
    if (decision == Decision::kAccept && !entry->question.empty()) throw Error(id + how_to_answer);
    if (decision == Decision::kKnown && entry->verdict != Verdict::kFail)
      throw Error(id + " has not failed, so it is no known fault; use --accept");
    if (is_answer) {
      TakeAnswer(*entry, decision == Decision::kYes);
    } else {
      entry->standing = decision == Decision::kAccept  ? Standing::kEstablished
                        : decision == Decision::kKnown ? Standing::kKnown
                                                       : Standing::kRejected;
    }
    entry->is_reviewed = true;
    entry->Chronicle(std::string("reviewed: ") + NameOf(entry->standing));
    if (entry->standing == Standing::kRejected)
      stored.AddFeedback(entry->hypothesis.id + ": a person rejected \"" +
                         entry->hypothesis.wording + "\"");
  }
  return entries.size();
}

}  // namespace gtest_mr::internal::explore
