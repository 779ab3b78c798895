#include "explore/patterns/proposals.h"

namespace gtest_mr::internal::explore {

Hypothesis HypothesisOf(std::string_view pattern, const std::string& subject,
                        const std::string& detail, std::string wording, Operations operations,
                        Json bindings) {
  Hypothesis hypothesis{subject + "." + std::string(pattern) + (detail.empty() ? "" : "." + detail),
                        std::string(pattern), subject, std::move(wording)};
  hypothesis.bindings = std::move(bindings);
  for (const Operation* const operation : operations) {
    if (operation != nullptr) AddOnce(hypothesis.operations, operation->Name());
  }
  return hypothesis;
}

Hypothesis& Proposals::On(const Resource& resource, const std::string& detail, std::string wording,
                          Operations operations, Json bindings) {
  bindings["resource"] = resource.name;
  return made_.emplace_back(HypothesisOf(pattern_, resource.name, detail, std::move(wording),
                                         operations, std::move(bindings)));
}

Hypothesis& Proposals::On(const List& list, const std::string& detail, std::string wording,
                          Json bindings, Operations more) {
  bindings["list"] = list.name;
  Hypothesis& hypothesis = made_.emplace_back(
      HypothesisOf(pattern_, list.name, detail, std::move(wording), more, std::move(bindings)));
  hypothesis.operations.push_back(list.operation->Name());
  return hypothesis;
}

void Proposals::OnFilter(const List& list, const Filter& filter, std::string wording) {
  const ListParameter& parameter = *filter.parameter;
  Hypothesis& hypothesis =
      On(list, parameter.name, std::move(wording), {{"parameter", parameter.name}});
  hypothesis.confidence = filter.is_certain ? "high" : "low";
  hypothesis.quote = parameter.description;
}

Hypothesis& Proposals::OnUpdate(const Resource& resource, const Operation& update,
                                std::string wording) {
  return On(resource, update.verb, std::move(wording),
            {resource.create, &update, resource.Shower()}, {{"operation", update.Name()}});
}

std::vector<const Resource*> Proposals::Makeable() const {
  std::vector<const Resource*> makeable;
  for (const Resource& resource : domain.resources) {
    if (resource.create != nullptr && resource.Shower() != nullptr) makeable.push_back(&resource);
  }
  return makeable;
}

std::vector<std::pair<const Resource*, const Operation*>> Proposals::Updates() const {
  std::vector<std::pair<const Resource*, const Operation*>> updates;
  for (const Resource* const resource : Makeable()) {
    for (const Operation* const update : resource->updates) updates.emplace_back(resource, update);
  }
  return updates;
}

std::vector<std::pair<const List&, const Filter&>> Proposals::Filters() const {
  std::vector<std::pair<const List&, const Filter&>> filters;
  for (const List& list : domain.lists) {
    for (const Filter& filter : list.filters) filters.emplace_back(list, filter);
  }
  return filters;
}

}  // namespace gtest_mr::internal::explore
