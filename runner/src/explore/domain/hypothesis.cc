#include "explore/domain/hypothesis.h"

#include <array>
#include <utility>

#include "explore/domain/values.h"
#include "gtest_mr/json/pointer.h"

namespace gtest_mr::internal::explore {
namespace {

void CollectMatches(const Json& value, std::string_view pointer, Json& matches) {
  const std::size_t star = pointer.find("/*");
  const Json* const found = value.FindAt(pointer.substr(0, star));
  if (found == nullptr) return;
  if (star == std::string_view::npos) {
    matches.Append(*found);
  } else if (found->IsArray()) {
    for (const Json& item : *found) CollectMatches(item, pointer.substr(star + 2), matches);
  }
}

}  // namespace

const char* NameOf(Verdict verdict) {
  constexpr std::array kNames = {"proposed", "pass", "fail", "inconclusive", "withdrawn"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

const char* NameOf(Cause cause) {
  constexpr std::array kNames = {"", "defect", "relation", "data", "environment"};
  return kNames.at(static_cast<std::size_t>(cause));
}

Json Operand::Value() const {
  if (part == Part::kConstant) return constant;
  if (part == Part::kStatus) return replies.front()->status();
  if (part == Part::kText) return replies.front()->text();
  Json matches = Json::Array();
  for (const Reply& reply : replies) CollectMatches(reply->body, pointer, matches);
  if (pointer.find("/*") != std::string::npos) return matches;
  return matches.empty() ? Json() : matches[0];
}

Operand Constant(Json value) { return {.constant = std::move(value)}; }
Operand StatusOf(const Reply& reply) {
  return {.part = Operand::Part::kStatus, .replies = {reply}};
}
Operand TextOf(const Reply& reply) { return {.part = Operand::Part::kText, .replies = {reply}}; }

Operand At(const View& view, const std::string& field) {
  const Json* const part = field.empty() ? view.value : FieldOf(*view, field);
  const std::string step = field.starts_with('/') ? field : PointerStep(field);
  return {.part = Operand::Part::kBody,
          .replies = {view.reply},
          .pointer = part != nullptr ? part->Place() : (*view).Place() + step};
}

Judgement& Judgement::Showing(std::string label, const Reply& reply, std::string summary) {
  exhibits.push_back({std::move(label), reply, std::move(summary)});
  return *this;
}

Judgement& Judgement::Saying(std::string detail) {
  details.push_back(std::move(detail));
  return *this;
}

Judgement& Judgement::RootedIn(std::string cause_key) {
  root = std::move(cause_key);
  return *this;
}

Judgement& Judgement::NarrowedTo(Json bindings) {
  focus = std::move(bindings);
  return *this;
}

Judgement& Judgement::Since(Operand actual, std::string matcher, Operand expected) {
  comparison = {std::move(actual), std::move(matcher), std::move(expected)};
  return *this;
}

Judgement Pass(std::string evidence) { return {.message = std::move(evidence)}; }

Judgement Fail(std::string message) { return {Verdict::kFail, Cause::kDefect, std::move(message)}; }

Judgement Withdraw(std::string why) {
  return {Verdict::kWithdrawn, Cause::kRelation, std::move(why)};
}

Judgement Inconclusive(const Undecided& undecided) {
  Judgement judgement{Verdict::kInconclusive, undecided.cause, undecided.why, undecided.remedy};
  judgement.is_worth_retrying = undecided.may_pass;
  return judgement;
}

Judgement Excuse(Judgement failure, std::string why) {
  failure.verdict = Verdict::kWithdrawn;
  failure.cause = Cause::kRelation;
  failure.violation = std::exchange(failure.message, std::move(why));
  return failure;
}

Judgement Ask(const Judgement& failure, std::string question, bool holds_if_yes) {
  Judgement asking = Excuse(failure, failure.message + ", and nothing says whether that is meant");
  asking.verdict = Verdict::kInconclusive;
  asking.remedy = "answer its question with gtest-mr review";
  asking.question = std::move(question);
  asking.holds_if_yes = holds_if_yes;
  return asking;
}

Judgement Refine(Judgement failure, Json bindings, std::string evidence) {
  Judgement refining = Excuse(std::move(failure), std::move(evidence));
  refining.verdict = Verdict::kInconclusive;
  refining.remedy = "raise --rounds, so that the refined relation runs";
  refining.refinement = std::move(bindings);
  return refining;
}

}  // namespace gtest_mr::internal::explore
