#include "explore/domain/remedy.h"

#include "explore/domain/values.h"

namespace gtest_mr::internal::explore {

std::string Remedy::DomainLine() const {
  const std::string name = Json(subject_.substr(subject_.rfind(' ') + 1)).Dump();
  const std::string of_list = "stated: {lists: {" + Json(list_).Dump() + ": {";
  if (kind_ == &remedy::kDescribePaging && !list_.empty())
    return of_list + "PARAMETER: {paging: page}}}}";
  if (kind_ == &remedy::kGiveValue && !list_.empty() && subject_.starts_with(list_ + " "))
    return of_list + name + ": {value: ...}}}}";
  // Whatever the service said to a create, it may have wanted something else to be there first.
  const bool may_need_setup =
      is_for_making_ && (kind_ == &remedy::kMendServerError || kind_ == &remedy::kUseOtherIdentity);
  const std::string_view fact =
      may_need_setup     ? "setup: [{call: ..., as: made}], body: {...}, parameters: {...}"
      : kind_ == nullptr ? ""
                         : kind_->fact;
  if (fact.empty() || resource_.empty() || (subject_.empty() && HasText(fact, "{}"))) return "";
  return "stated: {resources: {" + Json(resource_).Dump() + ": {" + Filled(fact, name) + "}}}";
}

}  // namespace gtest_mr::internal::explore
