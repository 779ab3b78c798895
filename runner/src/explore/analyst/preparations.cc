// How an instance is brought into the state that others need of it: an event that is on sale, say.
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostPreparations = 6;
constexpr std::size_t kMostVariations = 12;

// One step further each time, along the actions that the document allows.
void AddRoutes(const StateMachine& machine, std::vector<Json>& preparations) {
  std::vector<std::pair<Json, Json>> routes = {{machine.states[0], Json::Array()}};
  for (std::size_t at = 0; at < routes.size(); ++at) {
    for (const Action& action : machine.actions) {
      const auto [state, steps] = routes[at];
      const bool is_known = IsIn(action.target, routes, &std::pair<Json, Json>::first);
      if (action.target.IsNull() || is_known ||
          HasWord(action.target.Text(), term::kAbandonedStates) || Forbids(action, state))
        continue;
      routes.emplace_back(action.target, steps);
      routes.back().second.Append(action.name);
      preparations.push_back(routes.back().second);
    }
  }
}

// As only a multiple-choice question can have options.
void AddVariations(Resource& resource) {
  for (const Field& field : resource.body.fields) {
    const Operation* const update = resource.UpdateWith(field.name);
    if (update == nullptr || field.IsList() || field.Is(trait::kState) ||
        !resource.update_inputs.at(update).Find(field.name)->Is(trait::kWritable))
      continue;
    for (const Json& value : field.values) {
      if (resource.variations.size() < kMostVariations)
        resource.variations.push_back(Json::Array({Json::Object().With(field.name, value)}));
    }
  }
}

// As an order needs a line.
bool IsAskedFor(const StateMachine& machine, const Resource& child) {
  return std::ranges::any_of(machine.actions, [&](const Action& action) {
    std::string prose = ProseOf(*action.operation);
    for (const openapi::Response& response : action.operation->responses)
      prose += "\n\n" + response.description;
    return std::ranges::any_of(SentencesOf(prose), [&](const std::string& sentence) {
      return Mentions(sentence, child.noun) && SaysAny(sentence, term::kNeedsChildren);
    });
  });
}

}  // namespace

void FindPreparations(Domain& domain) {
  for (Resource& resource : domain.resources) {
    std::vector<Json>& preparations = resource.preparations;
    for (const Field& field : resource.entity.fields) {
      if (field.Is(trait::kOpens) && resource.UpdateWith(field.name) != nullptr)
        preparations.push_back(Json::Array({Json::Object().With(field.name, true)}));
    }
    if (resource.machine != nullptr) AddRoutes(*resource.machine, preparations);
    preparations.resize(std::min(preparations.size(), kMostPreparations));
    AddVariations(resource);
    const Resource* const parent = resource.parent;
    if (parent == nullptr) continue;
    resource.ConcludeIf(parent->pricing != nullptr && parent->pricing->line_resource == &resource,
                        trait::kNeededFirst, Source::kName);
    resource.ConcludeIf(parent->machine != nullptr && IsAskedFor(*parent->machine, resource),
                        trait::kNeededFirst, Source::kProse);
  }
}

}  // namespace gtest_mr::internal::explore
