// Assumptions that hold in a common region and in a far rarer one, all of which is faulty. A filter
// that only followed what it knows would reach its count before it met the rare one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/checking.h"

namespace checking {

struct RareRegion {
  std::string name;

  // With the default count and cap. Without the fault, the search runs to its end.
  std::function<Outcome(const Settings&, bool is_faulty)> search;

  bool IsFound(unsigned seed, bool filtered) const;
};

std::vector<RareRegion> RareRegions();

}  // namespace checking
