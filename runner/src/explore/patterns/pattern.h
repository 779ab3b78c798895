// A pattern is one file: where it applies, the calls that it makes, and the check of their replies.
// To add one, write that file and name it in pattern.cc.
#pragma once

#include <initializer_list>

#include "explore/instances/changing.h"
#include "explore/instances/cleanup.h"
#include "explore/instances/id_flow.h"
#include "explore/instances/keys.h"
#include "explore/instances/list_scopes.h"
#include "explore/instances/making.h"
#include "explore/instances/members.h"
#include "explore/instances/readiness.h"
#include "explore/instances/reading.h"
#include "explore/instances/routes.h"
#include "explore/instances/tombstones.h"
#include "explore/instances/users.h"
#include "explore/verifier/expect.h"
#include "explore/verifier/verifier.h"

namespace gtest_mr::internal::explore {

// In the order in which they run: what the first ones learn, the later ones use.
const std::vector<const Pattern*>& Patterns();
// Null if there is none.
const Pattern* FindPattern(std::string_view name);

using Operations = std::initializer_list<const Operation*>;

// Its id is the subject, the pattern and the detail. Null operations are left out.
Hypothesis HypothesisOf(std::string_view pattern, const std::string& subject,
                        const std::string& detail, std::string wording, Operations operations,
                        Json bindings);

class Proposals {
 public:
  explicit Proposals(const Domain& of) : domain(of) {}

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

  const Domain& domain;

 private:
  friend std::vector<Hypothesis> Propose(const Domain& domain);

  std::string_view pattern_;
  std::vector<Hypothesis> made_;
};

// All that the patterns propose, but for those that need an excluded operation.
std::vector<Hypothesis> Propose(const Domain& domain);

}  // namespace gtest_mr::internal::explore
