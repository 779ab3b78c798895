#include "explore/domain/comparison.h"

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

Operand Constant(Json value) { return {std::move(value)}; }
Operand StatusOf(const Reply& reply) { return {reply->status(), Operand::Part::kStatus, {reply}}; }
Operand TextOf(const Reply& reply) { return {reply->text(), Operand::Part::kText, {reply}}; }

Operand At(std::vector<Reply> replies, std::string pointer) {
  Json matches = Json::Array();
  for (const Reply& reply : replies) CollectMatches(reply->body, pointer, matches);
  if (pointer.find("/*") == std::string::npos)
    matches = matches.empty() ? Json() : Json(matches[0]);
  return {std::move(matches), Operand::Part::kBody, std::move(replies), std::move(pointer)};
}

Operand At(const View& view, const std::string& field) {
  const Json* const part = field.empty() ? view.value : FieldOf(*view, field);
  const std::string step = field.starts_with('/') ? field : PointerStep(field);
  return {part != nullptr ? *part : Json(),
          Operand::Part::kBody,
          {view.reply},
          part != nullptr ? part->Place() : (*view).Place() + step};
}

}  // namespace gtest_mr::internal::explore
