#include "explore/patterns/pages/paging_switch.h"

namespace gtest_mr::internal::explore {

Json PagingSwitch(Trial& trial, const ListScope& scope) {
  constexpr std::int64_t kSize = 1;
  const List& list = *scope.list;
  std::vector<Json> switches;
  for (const ListParameter& parameter : list.parameters) {
    const Filter* const filter = FindBy(list.filters, &parameter, &Filter::parameter);
    if (parameter.IsFlag() && (filter == nullptr || filter->field.empty()))
      switches.push_back(
          Json::Object().With(parameter.name, parameter.default_value != Json(true)));
  }
  if (switches.empty() || list.paging.size == nullptr) return Json::Object();
  const auto count = [&](const Json& query, std::int64_t size) {
    const Json page = FirstPage(trial, scope, Merged(list.widest, query), size);
    std::int64_t items = 0;
    const auto obstacle =
        trial.ObstacleTo([&] { items = std::ssize(ReadPage(trial, scope, page).items); });
    if (obstacle && obstacle->cause == Cause::kEnvironment) throw Undecided(*obstacle);
    return items;
  };
  if (count(Json::Object(), kSize) <= kSize) return Json::Object();
  // A switch that merely leaves one item is no such one.
  const Json* const found = FindIf(switches, [&](const Json& each) {
    return count(each, kSize) == kSize && count(each, kSize + 1) == kSize + 1;
  });
  if (found == nullptr) return Json::Object();
  trial.Note("it is paged only under " + QueryText(*found));
  return *found;
}

}  // namespace gtest_mr::internal::explore
