// Values for the fields of one body: real references, plain unique text and ordered times.
#pragma once

#include "explore/crafter/supplies.h"

namespace gtest_mr::internal::explore {

class Draft {
 public:
  // `resource` and `near` may be null. What the body refers to is made beside `near`.
  Draft(Supplies& supplies, const Operation& operation, const Resource* resource, InstancePtr near,
        const Recipe& recipe, std::string identity, int variant);
  Draft(Supplies& supplies, const Blueprint& of, int variant)
      : Draft(supplies, *of.resource.create, &of.resource, of.parent, of.recipe, of.identity,
              variant) {}

  const std::string& marker() const { return marker_; }

  // Whether a value so far names an instance that is not there, which makes the body invalid.
  bool has_made_up_id() const { return has_made_up_id_; }

  // Fields of an instance of that kind that are already settled. What the body refers to is made
  // below what they refer to, where it can be: a room in the hotel that is named.
  void Mind(const Resource& resource, const Json& fields);

  Json ValueFor(const Field& field, int depth = 0);

  // The value, or another in its place if it asks for admin rights or takes an exclusive flag.
  Json Harmless(const Field& field, Json value) const;

  // A body with those fields, and whatever its envelope requires.
  Json Wrapped(const Shape& shape, const Json& fields);

  // How many styles a repair can try for the field.
  std::size_t StyleCount(const Field& field) const;

 private:
  enum class Style : std::uint8_t {
    kUsual,
    kExample,
    kOther,
    kThird,
    kDrawn,
    kReference,
    kReferenceName,
    kSelf,
    kOtherUser,
  };

  std::vector<Style> StylesOf(const Field& field) const;
  bool IsWithheld(const Field& field, const Json& value) const;
  Json AnyValueFor(const Field& field, int depth);
  Json ScalarFor(const Field& field, Style style, int item);
  Json TupleFor(const Field& field, int depth);
  Json ObjectFor(const Field& field, int depth, int item);
  InstancePtr ReferentFor(const Field& field, const Resource& kind, const InstancePtr& near,
                          const std::string& holder, int variant);
  Json ReferenceFor(const Field& field, Style style);
  // The scope that the body is in, such as its project, for an instance that it refers to.
  Json ScopeFor(const Resource& kind) const;
  // Puts the body in the scope that such an instance got.
  void AdoptScopeOf(const Instance& referent);
  InstancePtr NamedAlready(const Resource& kind);
  // The instance that the field must name, given the rest; null if a new one will do.
  InstancePtr ImpliedReferent(const Field& field, const Resource& kind);

  Supplies& supplies_;
  const Operation& operation_;
  const Resource* resource_;
  const InstancePtr near_;
  const Recipe& recipe_;
  const std::string identity_;
  const int variant_;
  const std::string marker_;
  bool has_made_up_id_ = false;
  std::vector<std::pair<const Resource*, Json>> minded_;
  std::vector<InstancePtr> referents_;
  std::map<std::string, int> link_counts_;  // by field, so that the items of a list differ
  Json settled_ = Json::Object();           // the body's own fields that have their value
};

}  // namespace gtest_mr::internal::explore
