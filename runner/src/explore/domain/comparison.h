// What a check compared, and where each value came from, so that a test can make it again.
#pragma once

#include "explore/domain/record.h"
#include "service/normal_forms.h"

namespace gtest_mr::internal::explore {

struct Operand {
  enum class Part : std::uint8_t { kConstant, kBody, kStatus, kText, kMetadata };

  Json value{};
  Part part = Part::kConstant;
  std::vector<Reply> replies{};
  // With a step of "*", the matches of all replies in one array. For a constant, what it is.
  std::string pointer{};
  // Of a list's items, or one of them, which `value` has only the keys of.
  std::vector<View> items{};
  std::string noun{};  // of those; empty for any other operand
  Json paged_by{};     // as mr::PagedBy, if the replies are a list from its start
  View within{};       // the part of a reply that the value was taken from
  // These leave out some of the matches: all but the items that have this value, in that field or
  // else anywhere, and all but the keys that every collation orders alike.
  std::optional<Json> having{};
  std::string having_in{};
  bool is_only_comparable = false;
  Leeway leeway{};  // of a value that was sent
};

Operand Constant(Json value);
Operand StatusOf(const Reply& reply);
Operand TextOf(const Reply& reply);
Operand At(std::vector<Reply> replies, std::string pointer);
// `field` is as for FieldOf(); empty for the whole view.
Operand At(const View& view, const std::string& field = "");
// The pointer from the view to the field.
std::string StepsTo(const View& view, const std::string& field);

struct Comparison {
  Operand actual;
  std::string matcher;
  Operand expected{};
};

}  // namespace gtest_mr::internal::explore
