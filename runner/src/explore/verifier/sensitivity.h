// A check that holds is evidence only if it would have failed on a corrupted copy of its value.
#pragma once

#include "explore/verifier/matchers.h"

namespace gtest_mr::internal::explore {

// Whether some corruption of the value that passes makes the matcher fail. A value that is absent
// or an empty list cannot be corrupted, except towards what the matcher rules out.
bool IsSensitive(const Operand& actual, const Matcher& matcher, const Operand& expected);

// While it lives, it notes whether any `Expect` of this thread was sensitive.
class SensitivityWatch {
 public:
  SensitivityWatch();
  SensitivityWatch(const SensitivityWatch&) = delete;
  SensitivityWatch& operator=(const SensitivityWatch&) = delete;
  ~SensitivityWatch();

  bool has_evidence() const { return has_evidence_; }

  // Whether this thread has a watch that still lacks evidence.
  static bool WantsEvidence();
  static void NoteEvidence();

 private:
  SensitivityWatch* outer_;
  bool has_evidence_ = false;
};

}  // namespace gtest_mr::internal::explore
