// What a check compared, and where each value came from, so that a test can make it again.
#pragma once

#include "explore/domain/record.h"
#include "service/normal_forms.h"

namespace gtest_mr::internal::explore {

struct Operand {
  enum class Part : std::uint8_t { kConstant, kBody, kStatus, kText };

  Json value{};
  Part part = Part::kConstant;
  std::vector<Reply> replies{};
  // With a step of "*", the matches of all replies in one array. For a constant, what it is.
  std::string pointer{};
  // Of a list's items, or one of them, which `value` has only the keys of.
  std::vector<View> items{};
  std::optional<Json> spelling{};  // of such a key, among the values at the list's `pointer`
  // These leave out some of the matches: all but the items that have this value somewhere, and
  // all but the keys that every collation orders alike.
  std::optional<Json> having{};
  bool is_only_comparable = false;
  Leeway leeway{};  // of a value that was sent
};

Operand Constant(Json value);
Operand StatusOf(const Reply& reply);
Operand TextOf(const Reply& reply);
Operand At(std::vector<Reply> replies, std::string pointer);
// `field` is as for FieldOf(); empty for the whole view.
Operand At(const View& view, const std::string& field = "");

struct Comparison {
  Operand actual;
  std::string matcher;
  Operand expected{};
};

}  // namespace gtest_mr::internal::explore
