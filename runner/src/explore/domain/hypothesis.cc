#include "explore/domain/hypothesis.h"

#include <array>
#include <utility>

namespace gtest_mr::internal::explore {
namespace {

constexpr std::array kVerdictNames = {"proposed", "pass", "fail", "inconclusive", "withdrawn"};
constexpr std::array kOriginNames = {"rule", "model", "user"};

}  // namespace

const char* NameOf(Verdict verdict) { return kVerdictNames.at(static_cast<std::size_t>(verdict)); }
const char* NameOf(Origin origin) { return kOriginNames.at(static_cast<std::size_t>(origin)); }
std::optional<Verdict> VerdictNamed(std::string_view name) {
  return EnumNamed<Verdict>(kVerdictNames, name);
}
std::optional<Origin> OriginNamed(std::string_view name) {
  return EnumNamed<Origin>(kOriginNames, name);
}

const char* NameOf(Cause cause) {
  constexpr std::array kNames = {"", "defect", "relation", "data", "environment"};
  return kNames.at(static_cast<std::size_t>(cause));
}

Judgement& Judgement::Meaning(std::string what) {
  message = std::move(what);
  return *this;
}

Judgement& Judgement::Showing(std::string label, const Reply& reply, std::string summary) {
  exhibits.push_back({std::move(label), reply, std::move(summary)});
  return *this;
}

Judgement& Judgement::Saying(std::string detail) {
  details.push_back(std::move(detail));
  return *this;
}

Judgement& Judgement::RootedIn(const std::string& subject, const Root& kind,
                               const std::string& field) {
  root = subject + std::string(kind.key) + field;
  return *this;
}

Judgement& Judgement::NarrowedTo(Json bindings) {
  focus = std::move(bindings);
  return *this;
}

Judgement& Judgement::Confirmed(bool is_confirmed, const std::string& doubt) {
  is_premise_confirmed = is_confirmed;
  return is_confirmed ? *this : Saying("not confirmed: " + doubt);
}

std::string Result::Confidence() const {
  if (!judgement.failed() || !judgement.is_premise_confirmed) return hypothesis.confidence;
  if (*judgement.is_premise_confirmed || hypothesis.is_established) return "high";
  return hypothesis.confidence == "low" ? "low" : "medium";
}

Judgement Pass(std::string evidence) { return {.message = std::move(evidence)}; }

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

Judgement AskIfAllowed(const Judgement& failure, std::string question) {
  Judgement asking = Excuse(failure, failure.message + ", and nothing says whether that is meant");
  asking.verdict = Verdict::kInconclusive;
  asking.remedy = remedy::kAnswer;
  asking.question = std::move(question);
  return asking;
}

Judgement AskIfRequired(const Judgement& failure, std::string question) {
  Judgement asking = AskIfAllowed(failure, std::move(question));
  asking.holds_if_yes = true;
  return asking;
}

Judgement Refine(Judgement failure, Refinement refinement, Json bindings) {
  Judgement refining = Excuse(std::move(failure), TextOf(refinement));
  refining.verdict = Verdict::kInconclusive;
  refining.remedy = remedy::kRaiseRounds;
  refining.refinement = std::move(refinement);
  refining.rebindings = std::move(bindings);
  return refining;
}

}  // namespace gtest_mr::internal::explore
