#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {

// clang-format off
#define GTEST_MR_PATTERNS_(X) \
  X(kCreateGet) X(kCollectionAdd) X(kListingFollowsState) X(kCollectionDelete) \
  X(kListedEqualsFetched) X(kCreateDefault) X(kAuthorInvariance) X(kCreatorCredited) X(kTwoUsers) \
  X(kLastWriteWins) X(kOtherFieldsStay) X(kIdempotentPut) X(kPutReplaces) X(kRefusedWrite) \
  X(kVersions) X(kOverlappingWrites) X(kRepeatedDelete) X(kParentScope) X(kParentCount) \
  X(kMembershipAddRemove) X(kForbiddenTransition) X(kClosedParent) X(kItemOrder) X(kTotalsAddUp) \
  X(kMoreCostsMore) X(kFurtherDiscount) X(kRepriced) X(kAsQuoted) \
  X(kForeignRead) X(kForeignList) \
  X(kForeignWrite) X(kForeignCreate) X(kForeignMembership) X(kMembersOnly) \
  X(kFilterByHand) X(kIncludeSwitch) \
  X(kSearch) X(kRangeBounds) X(kFiltersIntersect) X(kValuesUnite) \
  X(kPageSize) X(kPages) X(kTotals) X(kSortPermutes) \
  X(kSortDirection) X(kSortReversal) X(kSortTies) X(kExplicitDefault) X(kSteps)
// clang-format on

#define GTEST_MR_DECLARE_(name) extern const Pattern name;
GTEST_MR_PATTERNS_(GTEST_MR_DECLARE_)

const std::vector<const Pattern*>& Patterns() {
#define GTEST_MR_LIST_(name) &(name),
  static const std::vector<const Pattern*> patterns = {GTEST_MR_PATTERNS_(GTEST_MR_LIST_)};
  return patterns;
}

const Pattern* FindPattern(std::string_view name) {
  const auto found = std::ranges::find(Patterns(), name, &Pattern::name);
  return found == Patterns().end() ? nullptr : *found;
}

Hypothesis HypothesisOf(std::string_view pattern, const std::string& subject,
                        const std::string& detail, std::string wording, Operations operations,
                        Json bindings) {
  Hypothesis hypothesis{subject + "." + std::string(pattern) + (detail.empty() ? "" : "." + detail),
                        std::string(pattern), subject, std::move(wording)};
  hypothesis.bindings = std::move(bindings);
  for (const Operation* const operation : operations) {
    if (operation == nullptr || std::ranges::count(hypothesis.operations, operation->Name()) > 0)
      continue;
    hypothesis.operations.push_back(operation->Name());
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

std::vector<Hypothesis> Propose(const Domain& domain) {
  Proposals proposals(domain);
  for (const Pattern* const pattern : Patterns()) {
    proposals.pattern_ = pattern->name;
    if (pattern->propose != nullptr) pattern->propose(proposals);
  }
  std::set<std::string> excluded;
  for (const Operation& operation : domain.operations) {
    if (operation.exclusion) excluded.insert(operation.Name());
  }
  std::set<std::string> ids;
  std::erase_if(proposals.made_, [&](const Hypothesis& hypothesis) {
    const auto is_excluded = [&](const std::string& name) { return excluded.contains(name); };
    return std::ranges::any_of(hypothesis.operations, is_excluded) ||
           !ids.insert(hypothesis.id).second;
  });
  return std::move(proposals.made_);
}

}  // namespace gtest_mr::internal::explore
