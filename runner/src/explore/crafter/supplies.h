// What the crafter asks its caller for. The crafter itself only makes data, and sends nothing.
#pragma once

#include "explore/crafter/recipe.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

class Supplies {
 public:
  Supplies(const Domain& of, const Settings& with, std::uint64_t data_seed, Random draws)
      : domain(of), settings(with), seed(data_seed), random(draws) {}
  virtual ~Supplies() = default;

  // A word that no other text has; and a number and a UUID that no instance has as its id.
  virtual std::string NewMarker() = 0;
  virtual std::int64_t NewNumber() = 0;
  virtual std::string NewUuid() = 0;
  // The first marker in the text, or empty.
  virtual std::string MarkerIn(std::string_view text) const = 0;

  // Whether the value would ask for admin rights, or take an exclusive flag. `resource` may be
  // null.
  virtual bool IsWithheld(const Operation& write, const Resource* resource, const Field& field,
                          const Json& value) const = 0;
  // Whether the field may be a key, and some instance has the value.
  virtual bool IsTakenKey(const Resource& resource, const Field& field, const Json& value) = 0;
  // As far as the run has learnt them; either may be empty.
  virtual std::shared_ptr<const Recipe> KnownRecipe(const Resource* resource) = 0;
  virtual std::vector<std::string> KnownFlow(const Resource& resource) = 0;

  // The identity's id or, if `key` is "login", its name.
  virtual Json UserKey(const std::string& identity, const std::string& key) = 0;
  // An instance to refer to: a new one beside `near`, with those fields, or, if none can be made,
  // one that exists.
  virtual InstancePtr Relative(const Resource& kind, const InstancePtr& near,
                               const std::string& identity, int variant, const Json& with) = 0;
  // Likewise, but other creates of `referrer` may have got the same one for that link.
  virtual InstancePtr SharedRelative(const Resource& referrer, const std::string& link,
                                     const Resource& kind, const InstancePtr& near,
                                     const std::string& identity, int variant,
                                     const Json& with) = 0;
  // Takes the steps that the recipe has for its kind, as far as the service lets it.
  virtual void Prepare(const InstancePtr& instance, const Recipe& recipe) = 0;
  // KeyFor, for a body that refers to the instance. Named then finds it again, or gives null.
  virtual Json Refer(const InstancePtr& instance, const std::string& key) = 0;
  virtual InstancePtr Named(const Resource& kind, const Json& key) = 0;

  // The first identity, or none; and the second, for which it throws Undecided if there is none.
  std::string owner() const { return settings.Owner(); }
  std::string other() const {
    if (settings.Users().size() > 1) return settings.Users()[1];
    throw Undecided{Cause::kEnvironment, "it needs two users", remedy::kGiveSecondIdentity};
  }
  std::string CounterpartOf(const std::string& identity) const {
    return identity == owner() ? other() : owner();
  }

  const Domain& domain;
  const Settings& settings;
  const std::uint64_t seed;
  Random random;
};

}  // namespace gtest_mr::internal::explore
