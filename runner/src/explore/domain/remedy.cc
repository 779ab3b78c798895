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
  const std::string_view fact = may_need_setup     ? remedy::kSetupFact
                                : kind_ == nullptr ? ""
                                                   : kind_->fact;
  // A setup is worth its line even where the service does not say which field it lacks.
  const bool lacks_name =
      subject_.empty() && HasText(fact, "{}") && !(is_for_making_ && fact == remedy::kSetupFact);
  if (fact.empty() || resource_.empty() || lacks_name) return "";
  const std::string field = subject_.empty() ? "FIELD" : name;
  return "stated: {resources: {" + Json(resource_).Dump() + ": {" + Filled(fact, field) + "}}}";
}

}  // namespace gtest_mr::internal::explore
