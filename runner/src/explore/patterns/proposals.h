// Collects the relations that patterns propose.
#pragma once

#include "explore/domain/domain.h"
#include "explore/domain/hypothesis.h"

namespace gtest_mr::internal::explore {

using Operations = std::initializer_list<const Operation*>;

// Its id is the subject, the pattern and the detail. Null operations are left out.
Hypothesis HypothesisOf(std::string_view pattern, const std::string& subject,
                        const std::string& detail, std::string wording, Operations operations,
                        Json bindings);

class Proposals {
 public:
  Proposals(const Domain& of, std::string_view pattern, std::vector<Hypothesis>& made)
      : domain(of), pattern_(pattern), made_(made) {}

  // These bind `resource`, or `list`, beside the given bindings.
  Hypothesis& On(const Resource& resource, const std::string& detail, std::string wording,
                 Operations operations, Json bindings = Json::Object());
  Hypothesis& On(const List& list, const std::string& detail, std::string wording,
                 Json bindings = Json::Object(), Operations more = {});
  // Binds `list` and `parameter`, and quotes the description of that.
  void OnFilter(const List& list, const Filter& filter, std::string wording);
  // Binds `operation` too.
  Hypothesis& OnUpdate(const Resource& resource, const Operation& update, std::string wording);

  // Those that can be created and read back.
  std::vector<const Resource*> Makeable() const;
  // Each of those with each of its updates.
  std::vector<std::pair<const Resource*, const Operation*>> Updates() const;
  std::vector<std::pair<const List&, const Filter&>> Filters() const;

  const Domain& domain;

 private:
  std::string_view pattern_;
  std::vector<Hypothesis>& made_;
};

}  // namespace gtest_mr::internal::explore
