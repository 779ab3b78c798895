#include "explore/analyst/state_rules.h"

#include <span>

#include "explore/analyst/shapes.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

using States = std::set<Json>;

// A sentence as words, in which a state's name is one word.
struct Mark {
  std::string word;
  const Json* state = nullptr;
};

std::vector<Mark> MarksOf(const std::string& sentence, const std::vector<Json>& states) {
  const Words words = WordsWithSymbols(sentence, term::kArrows);
  std::vector<Mark> marks;
  for (std::size_t at = 0; at < words.size();) {
    Mark mark{words[at]};
    std::size_t length = 1;
    for (const Json& state : states) {
      const std::size_t count = WordsOf(state.Text()).size();
      if (count < length || at + count > words.size()) continue;
      if (StemOf(TextOf(words, at, at + count)) == StemOf(state.Text()))
        std::tie(mark.state, length) = std::pair(&state, count);
    }
    marks.push_back(mark);
    at += length;
  }
  return marks;
}

bool LeadsTo(const Mark& mark) { return IsAmong(mark.word, term::kLeadingTo); }

// "Only its owner" limits who may act, and not when.
bool LimitsWhen(const std::string& sentence) {
  const Words words = WordsBut(sentence, term::kArticles);
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    if (words[at] == "only" && !HasWord(words[at + 1], term::kActors)) return true;
  }
  return HasWord(sentence, term::kOnly) &&
         (words.back() == "only" || HasWord(sentence, term::kWhile));
}

// Sentences, and the halves of one that has two rules: "A cannot ..., and B can only ...".
Words ClausesOf(const std::string& prose) {
  Words clauses;
  for (const std::string& sentence : SentencesOf(prose)) {
    const std::size_t joint = std::min(sentence.rfind(", and "), sentence.rfind(", but "));
    const bool has_two = joint != std::string::npos &&
                         HasWord(sentence.substr(0, joint), term::kModals) &&
                         HasWord(sentence.substr(joint), term::kModals) &&
                         !SaysAny(sentence.substr(joint), term::kAndOnly);
    clauses.push_back(has_two ? sentence.substr(0, joint) : sentence);
    if (has_two) clauses.push_back(sentence.substr(joint + 6));
  }
  return clauses;
}

// "`due` can be changed only while it is open" leaves the rest of an update free.
bool IsAboutOneField(const std::string& clause, const Operation& operation) {
  if (!IsAmong(operation.method, "PUT PATCH")) return false;
  const std::vector<Field> fields = BodyShape(operation, "").fields;
  return fields.size() > 1 && std::ranges::any_of(fields, [&](const Field& field) {
           return HasText(clause, Ticked(field.name)) || clause.starts_with(field.name + " ");
         });
}

void ForbidAllBut(Action& action, const States& allowed, const std::vector<Json>& states) {
  for (const Json& state : states) {
    if (!allowed.contains(state) && state != action.target) action.forbidden.push_back(state);
  }
}

}  // namespace

Json TargetOf(const std::string& verb, const Operation& operation,
              const std::vector<Json>& states) {
  const std::string stem = StemOf(Translated(verb, term::kIrregularVerbs));
  Json best;
  std::size_t best_length = 0;
  for (const Json& state : states) {
    const std::string name = StemOf(state.Text());
    auto length = static_cast<std::size_t>(std::ranges::mismatch(stem, name).in1 - stem.begin());
    if (stem == "re" + name) length = stem.size();
    const Words verbs = WordsOf(verb);
    const Words words = WordsOf(state.Text());
    // "check-in" leads to "checked_in", and not to "checked_out".
    if (verbs.size() > 1 && words.size() > 1 && verbs.back() == words.back()) length += 2;
    if (length >= std::min<std::size_t>(4, stem.size()) && length > best_length)
      std::tie(best, best_length) = std::pair(state, length);
  }
  const std::vector<Mark> marks = MarksOf(ProseOf(operation), states);
  for (std::size_t at = 1; at < marks.size() && best.IsNull(); ++at) {
    if (marks[at].state != nullptr && LeadsTo(marks[at - 1])) best = *marks[at].state;
  }
  return best;
}

void ReadOwnRules(Action& action, const std::vector<Json>& states) {
  std::vector<std::pair<std::string, bool>> sentences;
  for (const std::string& clause : ClausesOf(ProseOf(*action.operation))) {
    if (!IsAboutOneField(clause, *action.operation)) {
      sentences.emplace_back(clause, false);
    } else if (std::ranges::any_of(MarksOf(clause, states), &Mark::state)) {
      action.has_field_rule = true;
    }
  }
  for (const openapi::Response& response : action.operation->responses) {
    if (IsAmong(response.status, "400 409 412 422"))
      sentences.emplace_back(response.description, true);
  }
  States allowed;
  for (const auto& [sentence, is_refusal] : sentences) {
    const std::vector<Mark> marks = MarksOf(sentence, states);
    States named;
    States subjects;
    bool follows_not = false;
    for (std::size_t at = 0; at < marks.size(); ++at) {
      const bool is_result = at > 0 && LeadsTo(marks[at - 1]);
      if (marks[at].state == nullptr || *marks[at].state == action.target || is_result) continue;
      for (std::size_t back = 1; back <= std::min<std::size_t>(at, 3) && named.empty(); ++back) {
        follows_not = follows_not || IsAmong(marks[at - back].word, term::kStateNegations);
      }
      named.insert(*marks[at].state);
      if (IsIn("must", std::span(marks).subspan(at), &Mark::word))
        subjects.insert(*marks[at].state);
    }
    // In "only the fields that are sent", no word is a state.
    if (named.empty() || HasWord(sentence, term::kField)) continue;
    // "A paid order must be cancelled first" says nothing of the other states.
    if (!subjects.empty()) {
      action.forbidden.insert(action.forbidden.end(), subjects.begin(), subjects.end());
      action.quote = sentence;
      continue;
    }
    const bool refuses =
        is_refusal || (SaysAny(sentence, term::kRefusals) && !HasWord(sentence, term::kUndone));
    const bool restricts = LimitsWhen(sentence) || SaysAny(sentence, term::kRestrictions) ||
                           (refuses && (follows_not || HasWord(sentence, term::kUnless)));
    if (restricts ||
        (!refuses && !action.target.IsNull() && !HasWord(sentence, term::kNotRestrictions))) {
      allowed.insert(named.begin(), named.end());
    } else if (refuses || HasWord(sentence, term::kUnless)) {
      action.forbidden.insert(action.forbidden.end(), named.begin(), named.end());
    } else {
      continue;
    }
    if (action.quote.empty() || restricts) action.quote = sentence;
  }
  if (!allowed.empty()) ForbidAllBut(action, allowed, states);
}

void ReadSharedRules(Action& action, const std::string& prose, const std::vector<Json>& states) {
  States allowed;
  States final_states;
  for (const std::string& sentence : SentencesOf(prose)) {
    std::vector<States> groups(1);
    for (const Mark& mark : MarksOf(sentence, states)) {
      if (mark.state != nullptr) groups.back().insert(*mark.state);
      if ((LeadsTo(mark) || mark.word == "be") && !groups.back().empty()) groups.emplace_back();
    }
    const bool names_target = std::ranges::any_of(
        groups, [&](const States& group) { return group.contains(action.target); });
    if (groups.size() == 1 && HasWord(sentence, term::kFinalStates) && !groups[0].empty()) {
      final_states.insert(groups[0].begin(), groups[0].end());
      if (action.quote.empty()) action.quote = sentence;
    } else if (names_target && HasWord(sentence, term::kAny)) {
      allowed.insert(states.begin(), states.end());
    } else if (!HasWord(sentence, term::kDenials)) {
      for (std::size_t at = 1; at < groups.size(); ++at) {
        if (!groups[at].contains(action.target)) continue;
        allowed.insert(groups[at - 1].begin(), groups[at - 1].end());
        // "from A to B and back"
        if (HasWord(sentence, term::kBothWays)) allowed.insert(states.begin(), states.end());
        action.quote = sentence;
      }
    }
  }
  if (allowed.empty()) allowed.insert(states.begin(), states.end());
  std::erase_if(allowed, [&](const Json& state) { return final_states.contains(state); });
  ForbidAllBut(action, allowed, states);
}

}  // namespace gtest_mr::internal::explore
