// A bin may end at any quantile of either label's rows. Of those ends, only the ones that explain
// the labels are kept: so a threshold gets one sharp edge, and a column that has no bearing on
// the label gets one bin, and adds no noise to the verdict.
#include "bayes/bins.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "bayes/product.h"

namespace gtest_mr::internal::training {
namespace {

constexpr std::size_t kMostRawValues = 32;
constexpr std::size_t kQuantiles = 64;

// A place between two distinct values of the sorted column, or one of its ends.
struct Gap {
  std::size_t Rows() const { return below[0] + below[1]; }

  std::array<std::size_t, 2> below{};  // The rows of each label.
};

std::vector<Gap> GapsOf(const std::vector<LabelledNumber>& sorted) {
  std::vector<Gap> gaps(1);
  for (std::size_t at = 0; at < sorted.size(); ++at) {
    if (at == 0 || sorted[at].number != sorted[at - 1].number) gaps.push_back(gaps.back());
    ++gaps.back().below[sorted[at].covers ? 1 : 0];
  }
  return gaps;
}

bool StaysRaw(const std::vector<LabelledNumber>& sorted, std::size_t distinct) {
  const auto is_whole = [](const LabelledNumber& row) {
    return std::trunc(row.number) == row.number;
  };
  if (distinct > kMostRawValues) return false;
  return 2 * distinct <= sorted.size() ||
         (sorted.back().number - sorted.front().number < kMostRawValues &&
          std::ranges::all_of(sorted, is_whole));
}

// The gaps just after a quantile and just before one, which include both ends of a label's range.
std::vector<Gap> AtQuantiles(const std::vector<Gap>& gaps) {
  std::vector<Gap> kept = {gaps.front()};
  for (std::size_t at = 1; at + 1 < gaps.size(); ++at) {
    const auto is_quantile = [&](std::size_t label) {
      const std::size_t rows = gaps.back().below[label];
      const auto quantile = [&](std::size_t gap, std::size_t rounding) {
        return (gaps[gap].below[label] * kQuantiles + rounding) / rows;
      };
      return rows > 0 && (quantile(at - 1, 0) != quantile(at, 0) ||
                          quantile(at, rows - 1) != quantile(at + 1, rows - 1));
    };
    if (is_quantile(0) || is_quantile(1)) kept.push_back(gaps[at]);
  }
  kept.push_back(gaps.back());
  return kept;
}

// For each gap, where the last bin starts in the likeliest binning of the rows below it. If a
// bin's share of `cover` could be anything, its labels have the probability c! u! / (c + u + 1)!,
// and each bin also pays for the choice of its end.
std::vector<std::size_t> LikeliestStarts(const std::vector<Gap>& gaps) {
  std::vector<Product> factorial(gaps.back().Rows() + 2);
  for (std::size_t count = 1; count < factorial.size(); ++count) {
    factorial[count] = factorial[count - 1] * Product(static_cast<double>(count));
  }
  const Product choices(static_cast<double>(gaps.size()));
  std::vector<Product> best(gaps.size(), Product(0));
  best[0] = Product(1);
  std::vector<std::size_t> starts(gaps.size());
  for (std::size_t end = 1; end < gaps.size(); ++end) {
    for (std::size_t start = 0; start < end; ++start) {
      const std::size_t uncover = gaps[end].below[0] - gaps[start].below[0];
      const std::size_t cover = gaps[end].below[1] - gaps[start].below[1];
      const Product chance = best[start] * factorial[cover] * factorial[uncover] /
                             (factorial[cover + uncover + 1] * choices);
      if (best[end] < chance) {
        best[end] = chance;
        starts[end] = start;
      }
    }
  }
  return starts;
}

}  // namespace

std::optional<Bins> Bins::Of(std::vector<LabelledNumber> column) {
  std::ranges::sort(column, {}, &LabelledNumber::number);
  const std::vector<Gap> all_gaps = GapsOf(column);
  if (StaysRaw(column, all_gaps.size() - 1)) return std::nullopt;
  const std::vector<Gap> gaps = AtQuantiles(all_gaps);
  const std::vector<std::size_t> starts = LikeliestStarts(gaps);
  Bins bins;
  for (std::size_t gap = starts.back(); gap > 0; gap = starts[gap]) {
    const double below = column[gaps[gap].Rows() - 1].number;
    const double above = column[gaps[gap].Rows()].number;
    const double middle = std::midpoint(below, above);
    bins.starts_.push_back(middle > below ? middle : above);
  }
  std::ranges::reverse(bins.starts_);
  return bins;
}

std::size_t Bins::Find(double number) const {
  if (std::isnan(number)) return size();
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, number) - starts_.begin());
}

}  // namespace gtest_mr::internal::training
