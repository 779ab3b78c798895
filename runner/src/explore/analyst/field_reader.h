// Gives a field its meaning, and its part in the instances of a resource.
#pragma once

#include <tuple>

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

class FieldReader final : public Reader {
 public:
  // The domain has its resources by now.
  explicit FieldReader(const Domain& domain);

  // `owner` may be null.
  void Read(Field& field, const Resource* owner) const;
  void Read(Shape& shape, const Resource* owner) const;

  const Conclusions& Name(const std::string& name) const override;
  Field FieldOf(const Resource* owner, const std::string& name, const Schema* schema, bool required,
                const std::string& description) const override;
  Field MemberOf(const Field& object, const std::string& name) const override;
  Field ItemOf(const Field& array) const override;
  Conclusions Figure(const List& list, const std::string& name) const override;
  Complaint ComplaintIn(const Record& refusal) const override;
  bool SpeaksOf(const Complaint& complaint, const Field& field,
                const Resource& kind) const override {
    return Mentions(complaint.text + " " + field.description, kind.noun);
  }
  bool StandsFor(const Json& entry, const Json& key, const Json* record,
                 const std::string& noun) const override;

 private:
  const Domain& domain_;
  std::set<std::string> nouns_;  // the stems of the resources'
  mutable std::mutex mutex_;
  mutable std::map<std::string, Conclusions> names_;
  // Most schemas serve many operations. A resource may add values, or take a default away.
  mutable std::map<std::tuple<const Schema*, std::string, std::string, std::size_t, bool>,
                   Conclusions>
      meanings_;
};

}  // namespace gtest_mr::internal::explore
