// Turns a column of numbers into categories: a value that never repeats would teach nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace gtest_mr::internal::training {

struct LabelledNumber {
  double number;
  bool covers;
};

class Bins {
 public:
  // None if the values are few enough to be categories as they are. No value may be NaN.
  static std::optional<Bins> Of(std::vector<LabelledNumber> column);

  std::size_t size() const { return starts_.size() + 1; }

  // The outer bins have no end. A NaN is in none, and gives size().
  std::size_t Find(double number) const;

 private:
  std::vector<double> starts_;  // Of each bin but the first.
};

}  // namespace gtest_mr::internal::training
