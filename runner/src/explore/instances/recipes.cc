#include "explore/instances/recipes.h"

#include <utility>

#include "explore/crafter/repair.h"

namespace gtest_mr::internal::explore {
namespace {

std::shared_ptr<const Recipe> FindRecipe(Trial& trial, const Resource* resource) {
  return trial.knowledge.With([&](Facts& facts) {
    const auto found = facts.recipes.find(resource);
    return found == facts.recipes.end() ? nullptr : found->second;
  });
}

// The spare serves once, so that one which no longer works is not taken again.
Recipe WithSpare(Trial& trial, const Resource& resource, Recipe learnt) {
  const std::shared_ptr<const Recipe> spare = trial.knowledge.With(
      [&](Facts& facts) { return std::exchange(facts.spare_recipes[&resource], nullptr); });
  if (spare == nullptr) return learnt;
  if (learnt.failure) return *spare;
  // Or a field that has stopped coming back would no longer be looked for.
  learnt.shown.insert(spare->shown.begin(), spare->shown.end());
  return learnt;
}

}  // namespace

std::shared_ptr<const Recipe> KnownRecipe(Trial& trial, const Resource* resource) {
  std::shared_ptr<const Recipe> recipe = FindRecipe(trial, resource);
  return recipe != nullptr ? recipe : std::make_shared<const Recipe>();
}

std::shared_ptr<const Recipe> RecipeFor(Trial& trial, const Resource& resource) {
  if (resource.create == nullptr)
    throw Undecided{Cause::kData, "no operation creates " + resource.noun};
  trial.executor.Require(*resource.create);
  std::shared_ptr<const Recipe> recipe = FindRecipe(trial, &resource);
  if (recipe == nullptr) {
    const std::lock_guard lock(trial.knowledge.making());
    recipe = FindRecipe(trial, &resource);
    if (recipe == nullptr) {
      Recipe learnt;
      try {
        learnt = LearnRecipe(trial, resource);
      } catch (const Undecided& undecided) {
        if (undecided.cause == Cause::kEnvironment) throw;
        learnt.failure = undecided;
      }
      recipe = std::make_shared<const Recipe>(WithSpare(trial, resource, std::move(learnt)));
      trial.knowledge.With([&](Facts& facts) { facts.recipes[&resource] = recipe; });
    }
  }
  if (recipe->failure) throw Undecided(*recipe->failure);
  return recipe;
}

bool ForgetRecalledRecipe(Trial& trial, const Resource& resource) {
  const bool is_recalled = KnownRecipe(trial, &resource)->is_recalled;
  if (is_recalled) trial.knowledge.With([&](Facts& facts) { facts.recipes.erase(&resource); });
  return is_recalled;
}

void CountAcceptance(Trial& trial, bool is_accepted) {
  trial.knowledge.With([&](Facts& facts) {
    ++facts.acceptance.sent;
    facts.acceptance.accepted += is_accepted ? 1 : 0;
  });
}

}  // namespace gtest_mr::internal::explore
