#include "harness/rare_regions.h"

#include <numeric>
#include <type_traits>

namespace checking {
namespace {

template <typename T>
using Region = std::type_identity_t<bool (*)(const T&)>;

template <typename T>
auto WithRegions(const mr::Cases<T>& cases, Region<T> is_common, Region<T> is_rare) {
  return [=](const Settings& settings, bool is_faulty) {
    const auto body = [&](const T& input) {
      MR_ASSUME(is_common(input) || is_rare(input));
      if (is_faulty && is_rare(input)) ADD_FAILURE();
    };
    return Check(cases.MaxShrinks(0), body, settings);
  };
}

bool IsCommonCode(const int& code) { return code >= 300'000 && code < 400'000; }
bool IsRareCode(const int& code) { return code >= 870'000 && code < 870'500; }

}  // namespace

bool RareRegion::IsFound(unsigned seed, bool filtered) const {
  Settings settings = WithSeed(seed);
  settings.bayes = filtered;
  return search(settings, /*is_faulty=*/true).counterexample.has_value();
}

std::vector<RareRegion> RareRegions() {
  using List = std::vector<int>;
  using Point = std::vector<double>;
  const auto codes = mr::Cases(mr::InRange(0, 999'999));
  return {
      {"a narrow range of integers", WithRegions(codes, IsCommonCode, IsRareCode)},
      {"scattered integers",
       WithRegions(codes, IsCommonCode,
                   [](const int& code) { return code > 500'000 && code % 997 == 123; })},
      {"a small disc in the plane",
       WithRegions(
           mr::Cases(mr::VectorOf(mr::InRange(0.0, 100.0), 2, 2)),
           [](const Point& p) { return p[0] > 20 && p[0] < 50 && p[1] > 20 && p[1] < 50; },
           [](const Point& p) {
             return (p[0] - 83) * (p[0] - 83) + (p[1] - 67) * (p[1] - 67) < 2;
           })},
      {"long vectors with one sum",
       WithRegions(
           mr::Cases(mr::VectorOf(mr::InRange(0, 99), 0, 20)),
           [](const List& list) { return list.size() == 3; },
           [](const List& list) {
             return list.size() > 9 && std::accumulate(list.begin(), list.end(), 0) == 555;
           })},
      {"strings with another prefix",
       WithRegions(
           mr::Cases(mr::StringOf("abcdefgh", 0, 12)),
           [](const std::string& text) { return text.size() > 3 && text[0] == 'b'; },
           [](const std::string& text) { return text.starts_with("gce"); })},
      {"a narrow range outside `.Covering`",
       WithRegions(
           codes.FilteredBy(mr::Bayes().Covering(IsCommonCode)), [](const int&) { return true; },
           IsRareCode)},
  };
}

}  // namespace checking
