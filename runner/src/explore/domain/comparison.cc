#include "explore/domain/comparison.h"

#include "gtest_mr/rest/parts.h"

namespace gtest_mr::internal::explore {

Operand Constant(Json value) { return {std::move(value)}; }
Operand StatusOf(const Reply& reply) { return {reply->status(), Operand::Part::kStatus, {reply}}; }
Operand TextOf(const Reply& reply) { return {reply->text(), Operand::Part::kText, {reply}}; }

Operand At(std::vector<Reply> replies, std::string pointer) {
  Parts bodies;
  for (const Reply& reply : replies) bodies.push_back(reply->body);
  const Parts matches = bodies.At(pointer);
  Json value = pointer.find("/*") == std::string::npos ? matches.First() : Json(matches);
  return {std::move(value), Operand::Part::kBody, std::move(replies), std::move(pointer)};
}

Operand At(const View& view, const std::string& field) {
  return {.value = field.empty() ? *view : ValueOf(*view, field),
          .part = Operand::Part::kBody,
          .replies = {view.reply},
          .pointer = (*view).Place() + StepsTo(view, field),
          .within = view};
}

std::string StepsTo(const View& view, const std::string& field) {
  if (const Json* const part = field.empty() ? view.value : FieldOf(*view, field))
    return part->Place().substr((*view).Place().size());
  return field.starts_with('/') ? field : PointerStep(field);
}

}  // namespace gtest_mr::internal::explore
