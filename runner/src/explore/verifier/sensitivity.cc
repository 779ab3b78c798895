#include "explore/verifier/sensitivity.h"

namespace gtest_mr::internal::explore {
namespace {

thread_local SensitivityWatch* current_watch = nullptr;

std::vector<Json> CorruptLists(const Json& list, const Json& expected) {
  std::vector<Json> lists;
  const auto add = [&](const std::vector<Json>& more) {
    std::vector<Json> items(list.begin(), list.end());
    items.insert(items.end(), more.begin(), more.end());
    lists.emplace_back(items);
  };
  if (!expected.IsNull() && !expected.IsArray()) add({expected});
  if (list.empty()) return lists;
  const std::vector<Json> items(list.begin(), list.end());
  lists.push_back(Json::Array());
  lists.emplace_back(std::vector(items.rbegin(), items.rend()));
  add(items);
  add({Json("corrupt")});
  return lists;
}

std::vector<Json> CorruptionsOf(const Json& value, const Json& expected) {
  constexpr double kFar = 1e12;
  std::vector<Json> corrupt;
  if (value.IsArray()) corrupt = CorruptLists(value, expected);
  if (value.IsObject() && !value.empty()) corrupt = {Json::Object()};
  if (value.IsBool()) corrupt = {Json(!value.AsBool())};
  if (value.IsString()) corrupt = {Json("corrupt")};
  if (const std::optional<double> amount = MagnitudeOf(value))
    corrupt.insert(corrupt.end(), {Json(*amount + kFar), Json(*amount - kFar)});
  if (!expected.IsNull()) corrupt.push_back(expected);
  return corrupt;
}

}  // namespace

bool IsSensitive(const Operand& actual, const Matcher& matcher, const Operand& expected) {
  // Any reply could have had another status.
  if (matcher.form == Matcher::Form::kStatus) return true;
  std::vector<Json> corruptions = CorruptionsOf(actual.value, expected.value);
  // As the value of a field, an empty list is a value like any other.
  if (!actual.value.IsNull() &&
      (matcher.match == Match::kEq || matcher.match == Match::kReadsBackAs))
    corruptions.emplace_back("corrupt");
  return std::ranges::any_of(corruptions, [&](const Json& corrupt) {
    try {
      return matcher.mismatch(Constant(corrupt), expected).has_value();
    } catch (const Undecided&) {
      return false;
    }
  });
}

SensitivityWatch::SensitivityWatch() : outer_(std::exchange(current_watch, this)) {}
SensitivityWatch::~SensitivityWatch() { current_watch = outer_; }

bool SensitivityWatch::WantsEvidence() {
  return current_watch != nullptr && !current_watch->has_evidence_;
}

void SensitivityWatch::NoteEvidence() { current_watch->has_evidence_ = true; }

}  // namespace gtest_mr::internal::explore
