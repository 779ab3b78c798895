#include "explore/patterns/order/sorting.h"

#include "gtest_mr/http/base64.h"

namespace gtest_mr::internal::explore {

std::string SortName(const Sort& sort) {
  if (sort.query.empty()) return "usual";
  const Json& first = sort.query.Members().begin()->value;
  return (first.IsArray() ? first[0] : first).Text();
}

const Sort& SortOf(const Trial& trial) {
  return *FindBy(trial.list().sorts, trial.BoundText("sort"), SortName);
}

Operand ComparableColumn(const Listing& listing, const std::string& field, Json keys) {
  Operand column = listing.Column(field);
  column.value = std::move(keys);
  column.is_only_comparable = true;
  return column;
}

Operand ComparableKeys(Trial& trial, const Listing& listing, const Sort& sort) {
  const std::string& field = sort.field;
  Json keys = Json::Array();
  const Field* const described = listing.list->item.Find(field);
  const auto is = [&](const Trait& trait) { return described != nullptr && described->Is(trait); };
  for (const View& item : listing.items) {
    Json key = ValueOf(*item, field);
    if (is(trait::kBase64) && key.IsString()) key = Base64Decoded(key.AsString()).value_or("");
    if (is(trait::kWholeAsText) && NumberOf(key)) key = NumberAsJson(*NumberOf(key));
    if (sort.ignores_case && key.IsString() && !InstantOf(key)) key = Lowercase(key.AsString());
    const bool is_marker =
        key.IsString() && !trial.MarkerIn(key.AsString()).empty() &&
        key.AsString().starts_with(trial.MarkerIn(key.AsString())) &&
        std::ranges::all_of(key.AsString(), [](char byte) { return byte >= 'a' && byte <= 'z'; });
    const bool is_amount = key.IsNumber() || InstantOf(key) || (NumberOf(key) && key.IsObject()) ||
                           (NumberOf(key) && trial.domain.NameIs(field, trait::kMoney));
    if (is_marker || is_amount) keys.Append(key);
  }
  return ComparableColumn(listing, field, std::move(keys));
}

}  // namespace gtest_mr::internal::explore
