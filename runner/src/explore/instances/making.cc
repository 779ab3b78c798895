#include "explore/instances/making.h"

#include <future>

#include "explore/crafter/models.h"
#include "explore/crafter/repair.h"
#include "explore/crafter/scalars.h"
#include "explore/instances/cleanup.h"
#include "explore/instances/existing.h"
#include "explore/instances/keys.h"
#include "explore/instances/listing.h"
#include "explore/instances/player.h"
#include "explore/instances/referents.h"
#include "explore/instances/run_context.h"
#include "explore/instances/taken_values.h"

namespace gtest_mr::internal::explore {
namespace {

// Switches that no reply shows often fill a new instance with what its children need.
Json RichFields(const Resource& resource) {
  Json fields = Json::Object();
  for (const Field& field : resource.body.fields) {
    if (field.IsFlag() && !resource.Shows(field) && !field.Is(trait::kEffect))
      fields[field.name] = true;
  }
  return fields;
}

// A fee that is left out is 0, and then no price would depend on a quantity.
Json OptionalFees(Trial& trial, const Resource& resource) {
  Json fees = Json::Object();
  for (const Field& field : resource.body.fields) {
    if (field.Is(trait::kPrice) && RecipeFor(trial, resource)->optional.contains(field.name))
      fees[field.name] = NumberFor(field, kPlain, 0);
  }
  return fees;
}

InstancePtr FixedInstance(Trial& trial, const Resource& resource, const Operation& user) {
  Instance instance{&resource};
  const std::vector<std::string> names = ParametersOf(user.path);
  for (std::size_t at = 0; at < ParametersOf(resource.item_path).size(); ++at) {
    const Json* const value =
        at < names.size() ? trial.settings.ValueFor(user, names[at]) : nullptr;
    if (value == nullptr) return nullptr;
    instance.address.push_back(*value);
  }
  instance.identity = trial.owner();
  return std::make_shared<Instance>(std::move(instance));
}

InstancePtr FirstExisting(Trial& trial, const Resource& resource, const InstancePtr& parent,
                          int variant) {
  const std::vector<InstancePtr> existing = ExistingInstances(trial, resource, parent);
  if (!existing.empty())
    return existing[static_cast<std::size_t>(std::max(variant, 0)) % existing.size()];
  if (resource.create != nullptr) trial.Require(*resource.create);
  throw Undecided{Cause::kData, "there are no " + resource.noun + ", and no way to make one",
                  remedy::kAddRecord};
}

InstancePtr MakeParent(Trial& trial, const Resource& resource, CreateOptions options,
                       const Recipe& recipe) {
  const Resource& parent = *resource.parent;
  const Operation& user = resource.create != nullptr ? *resource.create : *resource.read;
  if (InstancePtr fixed = FixedInstance(trial, parent, user)) return fixed;
  if (!trial.Allows(parent.create)) {
    // Only where the document has no create for it does a run add below what is not its own.
    if (parent.create != nullptr && trial.Allows(resource.create)) trial.Require(*parent.create);
    return FirstExisting(trial, parent, nullptr, kPlain);
  }
  if (recipe.needs_rich_parent) options.with = Merged(RichFields(parent), options.with);
  if (resource.pricing != nullptr) options.with = Merged(OptionalFees(trial, parent), options.with);
  const std::string identity = options.identity.value_or(trial.owner());
  if (parent.parent != nullptr && options.parent == nullptr) {
    // A parent of its own, all the way up: other trials count the children of theirs.
    options.parent = MakeParent(trial, parent, {.identity = identity}, *RecipeFor(trial, parent));
  }
  InstancePtr instance = Make(trial, parent, options);
  trial.Prepare(instance, recipe);
  return instance;
}

// A setup is there for the values that it gives, if it gives any.
bool GivesAllOf(const Statements& stated, const CreateOptions& options) {
  return options.is_literal && stated.body.size() + stated.parameters.size() > 0 &&
         Merged(stated.body, options.with).size() == options.with.size() &&
         Merged(stated.parameters, options.parameters).size() == options.parameters.size();
}

// Plays the setup that the domain file states, and adds the values that it states.
void SetUp(Trial& trial, const Resource& resource, CreateOptions& options) {
  const Statements& stated = resource.stated;
  if (stated.setup.size() + stated.body.size() + stated.parameters.size() == 0 ||
      GivesAllOf(stated, options))
    return;
  const bool is_proposed =
      ValueOf(trial.settings.corrections.proposed, "resources").Has(resource.name);
  Player player(trial, MakeAsGiven, *options.identity, {.is_by_model = is_proposed});
  const std::string marker = trial.NewMarker();
  player.replies().Define("marker", marker);
  try {
    if (options.parent != nullptr) player.Adopt("parent", options.parent);
    const Json steps = WithMarker(stated.setup, marker);
    for (const Json& step : steps) player.Play(step, steps);
    player.RequireSettled();
    Json fields = player.replies().ToSend(WithMarker(stated.body, marker));
    for (const std::string& name : options.without) fields.Erase(name);
    options.with = Merged(fields, options.with);
    options.parameters =
        Merged(player.replies().ToSend(WithMarker(stated.parameters, marker)), options.parameters);
  } catch (Undecided& undecided) {
    if (undecided.cause == Cause::kEnvironment) throw;
    undecided.why = "the setup of " + resource.name + " failed: " + undecided.why;
    undecided.remedy = remedy::kCorrectSetup;
    // No other body would fare better.
    undecided.operation = resource.create;
    throw;
  }
}

// What the domain file says is tried first, as if an experiment had shown it.
void TakeStatedFacts(Trial& trial, const Resource& resource) {
  const std::size_t inherited = SharedParameters(resource.item_path, resource.create->path);
  trial.knowledge.With([&](Facts& facts) {
    if (!resource.stated.id.empty() && ParametersOf(resource.item_path).size() == inherited + 1)
      facts.id_flows.try_emplace(&resource, Words{resource.stated.id});
    for (const Field& field : resource.body.fields) {
      const Conclusion* const unique = field.Find(trait::kMayBeUnique);
      if (unique != nullptr && unique->source == Source::kUser)
        facts.taken[&resource].try_emplace(field.name);
    }
  });
}

// With its identity, its parent and what the domain file states.
CreateOptions Readied(Trial& trial, const Resource& resource, const Recipe& recipe,
                      CreateOptions options) {
  options.identity = options.identity.value_or(trial.owner());
  if (options.parent == nullptr)
    options.parent = HomeFor(trial, resource, *options.identity, recipe);
  TakeStatedFacts(trial, resource);
  SetUp(trial, resource, options);
  return options;
}

ScopeEnd StartMaking(Trial& trial, const Resource& resource) {
  if (std::ranges::count(trial.in_the_making, &resource) > 1)
    throw Undecided{Cause::kData, resource.name + " cannot be made without one of its own kind",
                    remedy::kGiveReference};
  trial.in_the_making.push_back(&resource);
  return ScopeEnd([&trial] { trial.in_the_making.pop_back(); });
}

Attempt TryMakeOnce(Trial& trial, const Resource& resource, const Recipe& recipe,
                    const CreateOptions& wanted) {
  const ScopeEnd making = StartMaking(trial, resource);
  const Operation& create = *resource.create;
  const CreateOptions options = Readied(trial, resource, recipe, wanted);
  const Blueprint blueprint{resource, recipe, options, options.parent, *options.identity};
  LookBeforeCreating(trial, blueprint);
  const std::size_t shared_before = trial.shared_referents;
  const Submission submission = WithFreeKeys(trial, blueprint);
  const bool shares_referents = trial.shared_referents > shared_before;
  Attempt attempt = SendCreate(trial, blueprint, submission);
  attempt.shares_referents = shares_referents;
  if (attempt.instance == nullptr && shares_referents &&
      MayNeedOwnReferents(trial, resource, recipe, attempt)) {
    attempt.may_need_own_referents = true;
    return attempt;
  }
  const bool is_worth_repeating =
      (options.is_valid && StopsSharingUndeletable(trial, resource, attempt)) ||
      attempt.was_found_again ||
      (attempt.instance == nullptr && options.is_valid && !options.caller &&
       LearnTakenValues(trial, resource, attempt.fields, *attempt.reply));
  if (!is_worth_repeating) return attempt;
  Attempt again = SendCreate(trial, blueprint, WithFreeKeys(trial, blueprint));
  if (again.was_found_again) throw Clashing(create, {});
  return again;
}

// After a try that may have failed only because it shared its referents.
Attempt TryWithOwnReferents(Trial& trial, const Resource& resource, Recipe recipe,
                            const CreateOptions& options) {
  recipe.shares_referents = false;
  Attempt attempt = TryMakeOnce(trial, resource, recipe, options);
  if (attempt.instance != nullptr) StopSharingReferents(trial, resource);
  return attempt;
}

Attempt TryMakeBy(Trial& trial, const Resource& resource, const Recipe& recipe,
                  const CreateOptions& options) {
  const Attempt attempt = TryMakeOnce(trial, resource, recipe, options);
  return attempt.may_need_own_referents && options.is_valid && !options.caller
             ? TryWithOwnReferents(trial, resource, recipe, options)
             : attempt;
}

// All that the bodies need is made first, so that the creates themselves overlap.
std::vector<Attempt> TryAllBy(Trial& trial, const Resource& resource, const Recipe& recipe,
                              std::vector<CreateOptions> all) {
  if (all.size() == 1) return {TryMakeBy(trial, resource, recipe, all[0])};
  const ScopeEnd making = StartMaking(trial, resource);
  std::vector<Blueprint> blueprints;
  std::vector<Submission> submissions;
  std::vector<std::unique_ptr<Trial>> branches;
  for (CreateOptions& options : all) {
    options = Readied(trial, resource, recipe, options);
    blueprints.push_back({resource, recipe, options, options.parent, *options.identity});
    LookBeforeCreating(trial, blueprints.back());
    submissions.push_back(WithFreeKeys(trial, blueprints.back()));
    branches.push_back(trial.Branch());
  }
  std::vector<std::future<Attempt>> pending;
  const auto absorb = [&] {
    for (const std::future<Attempt>& each : pending) each.wait();
    for (const std::unique_ptr<Trial>& branch : branches) trial.Absorb(*branch);
  };
  {
    const ScopeEnd absorbing(absorb);
    for (std::size_t at = 0; at < all.size(); ++at)
      pending.push_back(std::async(std::launch::async, [&, at] {
        return SendCreate(*branches[at], blueprints[at], submissions[at]);
      }));
  }
  std::vector<Attempt> attempts(pending.size());
  std::ranges::transform(pending, attempts.begin(), &std::future<Attempt>::get);
  return attempts;
}

class LiveExperiments : public Experiments {
 public:
  LiveExperiments(Trial& trial, const Resource& resource) : trial_(trial), resource_(resource) {}

  Attempt Try(const Recipe& recipe, bool is_full) override {
    Attempt attempt = is_full && IsWorthSharing(recipe)
                          ? TrySharing(recipe, is_full)
                          : TryMakeBy(trial_, resource_, recipe, {.is_full = is_full});
    if (std::exchange(is_first_, false)) trial_.knowledge.CountAcceptance(attempt.reply->ok());
    if (attempt.instance != nullptr) FreeItsKey(trial_, attempt.instance);
    if (attempt.reply->broke()) RequireListIntact(*attempt.reply);
    return attempt;
  }
  InstancePtr ParentUnder(const Recipe& recipe) override {
    return HomeFor(trial_, resource_, trial_.owner(), recipe);
  }
  bool CanMake(const Resource& kind) const override { return trial_.Allows(kind.create); }
  std::vector<Json> OldRecords() const override {
    return trial_.ledger.ownership().OldRecords(trial_.ledger.KeysOf(resource_));
  }

  Json AdviceOn(const Record& refusal) override {
    Adviser* const adviser = trial_.context.adviser;
    return adviser == nullptr ? Json::Object() : adviser->Advise(resource_, refusal);
  }

  // Whether two records, plain ones and full ones, may refer to the same others.
  bool TakesSharedReferents(const Recipe& recipe) {
    const auto is_taken = [&](bool is_full) {
      if (!IsWorthSharing(recipe)) return false;
      const Attempt attempt = TrySharing(recipe, is_full);
      if (attempt.instance != nullptr) FreeItsKey(trial_, attempt.instance);
      return attempt.instance != nullptr && (attempt.shares_referents || !is_full);
    };
    const bool has_required_links = HasLinks(recipe, recipe.base);
    return is_taken(/*is_full=*/true) &&
           (!has_required_links || (is_taken(/*is_full=*/false) && is_taken(/*is_full=*/false))) &&
           MayShareReferents(trial_, resource_);
  }

 protected:
  Trial& trial_;
  const Resource& resource_;

 private:
  bool HasLinks(const Recipe& recipe, const std::set<std::string>& names) const {
    return std::ranges::any_of(resource_.body.fields, [&](const Field& field) {
      return names.contains(field.name) &&
             (recipe.references.contains(field.name) ||
              (field.reference.is_strong() && field.reference.resource != nullptr &&
               field.reference.resource->create != nullptr));
    });
  }

  // Finding out takes records, which must not stay behind.
  bool IsWorthSharing(const Recipe& recipe) const {
    return trial_.Allows(resource_.remove) && recipe.preparations.empty() &&
           (HasLinks(recipe, recipe.base) || HasLinks(recipe, recipe.optional)) &&
           MayShareReferents(trial_, resource_);
  }

  // Not sent as valid, since a crash on a second link to one record is no crash on a plain body.
  Attempt TrySharing(Recipe recipe, bool is_full) {
    recipe.shares_referents = true;
    const Attempt attempt =
        TryMakeOnce(trial_, resource_, recipe, {.is_full = is_full, .is_valid = false});
    return attempt.may_need_own_referents || attempt.reply->broke()
               ? TryWithOwnReferents(trial_, resource_, recipe, {.is_full = is_full})
               : attempt;
  }

  // A create may store a record and then crash on showing it, as its list does from then on. Each
  // further try would add one that nobody can find.
  void RequireListIntact(const Record& crash) {
    const CreateRequest request = trial_.ledger.RequestOf(resource_, crash.call);
    const List* const home = resource_.home;
    if (resource_.parent != nullptr || !trial_.ledger.ownership().HasSeenAll(request) ||
        !TryReadAll(trial_, {home, nullptr, request.identity}, home->widest).pages[0]->broke())
      return;
    Undecided refusal = Refusal(crash);
    refusal.why += ", and since then " + home->operation->Name() + " fails too";
    refusal.operation = resource_.create;
    throw refusal;
  }

  bool is_first_ = true;
};

// Whether the refusal names a field that a step gave, and no other.
bool BlamesOnlyGiven(const Trial& trial, const Resource& resource, const Json& given,
                     const Record& refusal) {
  const Complaint complaint = trial.domain.reader->ComplaintIn(refusal);
  std::set<bool> are_given;
  for (const Field& field : resource.body.fields) {
    if (complaint.Names(field.name)) are_given.insert(given.Has(field.name));
  }
  return are_given == std::set{true};
}

// Repairs the rest of a body whose given fields stay. A second instance would upset the counts of
// the relation, so the first that is made ends the learning.
class PinnedExperiments final : public LiveExperiments {
 public:
  struct Ended {
    Attempt attempt;
    Recipe recipe;
  };

  PinnedExperiments(Trial& trial, const Resource& resource, const CreateOptions& options)
      : LiveExperiments(trial, resource), options_(options) {}

  Attempt Try(const Recipe& recipe, bool /*is_full*/) override {
    Attempt attempt = TryMakeBy(trial_, resource_, recipe, options_);
    if (attempt.reply->ok() || BlamesOnlyGiven(trial_, resource_, options_.with, *attempt.reply))
      throw Ended{attempt, recipe};
    return attempt;
  }
  InstancePtr ParentUnder(const Recipe& recipe) override {
    return options_.parent != nullptr ? options_.parent : LiveExperiments::ParentUnder(recipe);
  }

 private:
  const CreateOptions& options_;
};

// The required fields, the marker, and what `values` gives.
Recipe PlainRecipe(const Trial& trial, const Resource& resource) {
  Recipe recipe;
  for (const Field& field : resource.body.fields) {
    if (field.required || &field == resource.label ||
        (field.Is(trait::kUniqueEmail) && !field.Is(trait::kRisky)) ||
        trial.settings.ValueFor(*resource.create, field.name) != nullptr)
      recipe.base.insert(field.name);
  }
  return recipe;
}

// Null if the rules cannot make one alone. What they make on the way is gone afterwards.
std::shared_ptr<const Recipe> LearntAside(const Trial& trial, const Resource& resource) {
  const std::unique_ptr<Trial> aside = trial.Aside();
  aside->in_the_making = trial.in_the_making;
  const ScopeEnd cleaning([&] { CleanUp(*aside); });
  try {
    return RecipeFor(*aside, resource);
  } catch (const Undecided& undecided) {
    if (undecided.cause == Cause::kEnvironment) throw;
    return nullptr;
  }
}

std::shared_ptr<const Recipe> FindRecipe(Trial& trial, const Resource* resource) {
  return trial.knowledge.With([&](Facts& facts) {
    return facts.recipes.contains(resource) ? facts.recipes[resource] : nullptr;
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

bool ForgetRecalledRecipe(Trial& trial, const Resource& resource) {
  const bool is_recalled = trial.KnownRecipe(&resource)->is_recalled;
  if (is_recalled) trial.knowledge.With([&](Facts& facts) { facts.recipes.erase(&resource); });
  return is_recalled;
}

}  // namespace

std::shared_ptr<const Recipe> RecipeFor(Trial& trial, const Resource& resource) {
  if (resource.create == nullptr)
    throw Undecided{Cause::kData, "no operation creates " + resource.noun};
  trial.Require(*resource.create);
  std::shared_ptr<const Recipe> recipe = FindRecipe(trial, &resource);
  if (recipe == nullptr) {
    const ScopeEnd turn = trial.knowledge.TakeTurn("recipe " + resource.name);
    recipe = FindRecipe(trial, &resource);
    if (recipe == nullptr) {
      Recipe learnt;
      try {
        LiveExperiments experiments(trial, resource);
        learnt = LearnRecipe(trial, experiments, resource);
        if (!learnt.failure)
          trial.ObstacleTo(
              [&] { learnt.shares_referents = experiments.TakesSharedReferents(learnt); });
      } catch (const Undecided& undecided) {
        if (undecided.cause == Cause::kEnvironment) throw;
        learnt.failure = undecided;
      }
      if (learnt.failure) learnt.failure->remedy.ForMaking(resource.name);
      recipe = std::make_shared<const Recipe>(WithSpare(trial, resource, std::move(learnt)));
      trial.knowledge.With([&](Facts& facts) { facts.recipes[&resource] = recipe; });
    }
  }
  if (recipe->failure) throw Undecided(*recipe->failure);
  return recipe;
}

InstancePtr HomeFor(Trial& trial, const Resource& resource, const std::string& identity,
                    const Recipe& recipe) {
  if (resource.parent == nullptr) return nullptr;
  if (UsesUpParent(resource)) return MakeParent(trial, resource, {.identity = identity}, recipe);
  const bool is_rich = recipe.needs_rich_parent && !RichFields(*resource.parent).empty();
  std::string key = resource.name + " " + identity + (is_rich ? " rich" : "");
  if (const auto steps = recipe.preparations.find(resource.parent->name);
      steps != recipe.preparations.end())
    key += steps->second.Dump();
  if (const auto home = trial.SharedAs(key); !home.empty()) return home[0];
  const ScopeEnd turn = trial.knowledge.TakeTurn("home " + key);
  if (const auto home = trial.SharedAs(key); !home.empty()) return home[0];
  const ScopeEnd sharing = trial.Sharing();
  return trial.Share(key, {MakeParent(trial, resource, {.identity = identity}, recipe)})[0];
}

InstancePtr NewParentFor(Trial& trial, const Resource& resource, CreateOptions options) {
  if (resource.parent == nullptr) return nullptr;
  return MakeParent(trial, resource, std::move(options), *RecipeFor(trial, resource));
}

InstancePtr Relative(Trial& trial, const Resource& resource, const InstancePtr& near,
                     const std::string& identity, int variant, const Json& with,
                     const std::string& link) {
  const InstancePtr parent = AncestorOf(near, resource.parent);
  if (resource.create == nullptr) return FirstExisting(trial, resource, parent, variant);
  CreateOptions options{.with = with, .identity = identity, .parent = parent};
  // Only what a price may hang on varies: any other variant might make it unfit to refer to.
  for (const Field& field : resource.body.fields) {
    if (variant < 0 || !field.IsNumber()) continue;
    if (field.Is(trait::kPriceFactor))
      options.with[field.name] = NumberFor(field, variant, 0);
    else if (field.Is(trait::kWeight))
      options.with[field.name] = NumberFor(field, 3 * variant, 0);
  }
  std::string key = "referent " + resource.name + " " + identity + options.with.Dump();
  if (IsBetterShared(trial, resource)) {
    // Two, so that an update or a filter has another one to choose.
    key += std::to_string(std::max(variant, 0) % 2);
  } else if (!link.empty() && CanOutlast(trial, resource, parent, with)) {
    // Variants differ in their links too, or a wrong order could not show.
    key += std::to_string(variant) + " " + link + (parent ? " " + PathOfInstance(*parent) : "");
    ++trial.shared_referents;
  } else {
    return Make(trial, resource, options);
  }
  if (const auto shared = trial.SharedAs(key); !shared.empty()) return shared[0];
  const ScopeEnd sharing = trial.Sharing();
  return trial.Share(key, {Make(trial, resource, options)})[0];
}

Attempt TryMake(Trial& trial, const Resource& resource, const CreateOptions& options) {
  CreateOptions pinned = options;
  if (trial.hypothesis().origin == Origin::kModel && trial.BoundText("resource") == resource.name)
    pinned.with = Merged(trial.Bound("pins"), options.with);
  Attempt attempt = TryMakeBy(trial, resource, *RecipeFor(trial, resource), pinned);
  const bool is_plain = options.with.empty() && options.variant == kPlain && !options.is_full &&
                        options.parent == nullptr && !options.identity && !options.caller;
  if (attempt.instance == nullptr && is_plain && ForgetRecalledRecipe(trial, resource))
    return TryMake(trial, resource, options);
  if (options.is_valid && !options.caller &&
      options.identity.value_or(trial.owner()) == trial.owner())
    trial.knowledge.CountAcceptance(attempt.reply->ok());
  return attempt;
}

std::vector<Attempt> MakeAsGiven(Trial& trial, const Resource& resource,
                                 const std::vector<CreateOptions>& all, bool may_be_refused,
                                 std::shared_ptr<const Recipe>& working) {
  trial.Require(*resource.create);
  if (const auto known = FindRecipe(trial, &resource);
      working == nullptr && known != nullptr && !known->failure)
    working = known;
  Recipe recipe = working != nullptr ? *working : PlainRecipe(trial, resource);
  // A later step may count or change what this one refers to.
  recipe.shares_referents = false;
  std::vector<Attempt> attempts = TryAllBy(trial, resource, recipe, all);
  if (std::ranges::any_of(attempts, [](const Attempt& each) { return each.reply->ok(); })) {
    working = std::make_shared<const Recipe>(recipe);
    return attempts;
  }
  if (may_be_refused) {
    // The refusal must be for what was given, so the rest has to be known to be accepted.
    if (working != nullptr) return attempts;
    working = LearntAside(trial, resource);
    return working == nullptr ? attempts : TryAllBy(trial, resource, *working, all);
  }
  const Record& refusal = *attempts[0].reply;
  if (refusal.denied() || BlamesOnlyGiven(trial, resource, all[0].with, refusal)) return attempts;
  try {
    PinnedExperiments experiments(trial, resource, all[0]);
    throw LearnRecipe(trial, experiments, resource).failure.value_or(Refusal(refusal));
  } catch (const PinnedExperiments::Ended& ended) {
    if (ended.attempt.reply->ok()) working = std::make_shared<const Recipe>(ended.recipe);
    return {ended.attempt};
  }
}

InstancePtr Make(Trial& trial, const Resource& resource, CreateOptions options) {
  Attempt attempt = TryMake(trial, resource, options);
  // Two bodies may have asked for the same time; then a variant may be what it will not take.
  for (int retry = 0;
       attempt.instance == nullptr && retry < 3 && attempt.reply->answer != Answer::kForbidden;
       ++retry) {
    if (retry == 1) options.is_full = false;
    if (retry == 2) options.variant = kPlain;
    attempt = TryMakeBy(trial, resource, *RecipeFor(trial, resource), options);
  }
  if (attempt.instance == nullptr && options.with.empty() && ForgetRecalledRecipe(trial, resource))
    return Make(trial, resource, options);
  if (attempt.instance == nullptr) throw Refusal(*attempt.reply);
  if (!attempt.instance->is_readable)
    throw Undecided{.why = "what " + resource.create->Name() + " made could not be read back",
                    .operation = resource.create};
  return attempt.instance;
}

}  // namespace gtest_mr::internal::explore
