#include "explore/crafter/recipes.h"

#include "explore/crafter/polling.h"
#include "explore/crafter/repair.h"

namespace gtest_mr::internal::explore {
namespace {

std::shared_ptr<const Recipe> FindRecipe(Trial& trial, const Resource* resource) {
  return trial.knowledge.With([&](Facts& facts) {
    const auto found = facts.recipes.find(resource);
    return found == facts.recipes.end() ? nullptr : found->second;
  });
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
      recipe = std::make_shared<const Recipe>(std::move(learnt));
      trial.knowledge.With([&](Facts& facts) { facts.recipes[&resource] = recipe; });
    }
  }
  if (recipe->failure) throw Undecided(*recipe->failure);
  return recipe;
}

bool CanRelyOn(Trial& trial, const Resource& resource, int Confirmations::*habit) {
  constexpr int kEnough = 3;
  // Where reads lag, to see each thing come and go would take too long.
  const bool lags = resource.read != nullptr
                        ? HasLagged(trial, *resource.read)
                        : resource.home != nullptr && HasLagged(trial, *resource.home->operation);
  return (lags || KnownRecipe(trial, &resource)->is_recalled) &&
         trial.knowledge.With(
             [&](Facts& facts) { return facts.confirmations[&resource].*habit; }) >= kEnough;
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
