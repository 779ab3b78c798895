// What kept relations from being decided, by cause.
#pragma once

#include "explore/domain/hypothesis.h"

namespace gtest_mr::internal::explore {

// Relations or operations that went untested for one reason.
struct Gap {
  std::string why;  // of the first
  Remedy remedy;
  std::vector<std::string> names;
};

class Gaps {
 public:
  // Reasons that differ only in markers, ids or numbers are one.
  void Add(const std::string& why, const Remedy& remedy, const std::string& name);
  std::vector<Gap> LargestFirst() const;

 private:
  std::vector<Gap> gaps_;
  std::vector<std::string> outlines_;  // of their reasons
};

// Of the inconclusive ones; that which blocks most comes first.
std::vector<Gap> ObstaclesIn(const std::vector<Result>& results);

}  // namespace gtest_mr::internal::explore
