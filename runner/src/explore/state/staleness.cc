#include "explore/state/staleness.h"

#include "explore/domain/fingerprint.h"
#include "gtest_mr/http/masked_json.h"

namespace gtest_mr::internal::explore {

std::string DocumentOf(const Domain& domain, const Hypothesis& hypothesis) {
  std::string all;
  for (const std::string& name : hypothesis.operations) {
    const Operation* const operation = domain.FindOperation(name);
    if (operation == nullptr) return "";
    all += FingerprintOf(*operation);
  }
  return Lowercase(Hex(HashText(all) >> 16, 12));
}

bool IsRewritten(const Entry& entry, const Hypothesis& proposal) {
  return proposal.origin == Origin::kUser && proposal.pattern == "steps" &&
         MaskedJson(proposal.bindings) != MaskedJson(entry.hypothesis.bindings);
}

}  // namespace gtest_mr::internal::explore
