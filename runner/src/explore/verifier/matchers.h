// The matchers by name, on JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/json/json.h"

namespace gtest_mr::internal::explore {

struct NamedMatcher {
  std::string_view name;
  bool takes_value;
  std::string_view code;  // in C++, with "$" for the value
};

std::vector<std::string> MatcherNames();
// Null if there is none.
const NamedMatcher* FindMatcher(std::string_view name);

// Nothing if the matcher accepts `actual`; else why not. Throws Undecided for values of a kind
// that it cannot compare.
std::optional<std::string> Mismatch(const Json& actual, std::string_view matcher,
                                    const Json& expected = {});

}  // namespace gtest_mr::internal::explore
