// What the crafter has learnt, as JSON, so that a later run need not learn it again.
#pragma once

#include "explore/domain/beliefs.h"
#include "explore/instances/knowledge.h"

namespace gtest_mr::internal::explore {

// An object by resource.
Json LearntAsJson(const Domain& domain, const Facts& facts);

// Where instances are read, and how lists are paged.
std::vector<Belief> BeliefsFromExperiments(const Domain& domain, const Facts& facts);
// Takes what still fits the document.
void Recall(const Domain& domain, const Json& learnt, Facts& facts);

}  // namespace gtest_mr::internal::explore
