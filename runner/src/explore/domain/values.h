// Small helpers on values, mostly for messages.
#pragma once

#include <algorithm>

#include "gtest_mr/json/json.h"

namespace gtest_mr::internal::explore {

Json NumberAsJson(double number);
// Whatever the case.
bool HasText(std::string_view text, std::string_view part);

// For a message: on one line, short, and without secrets.
std::string Brief(const Json& value);
std::string BriefText(std::string_view text);
// `name`, with its quotes.
inline std::string Ticked(std::string_view name) { return "`" + std::string(name) + "`"; }

// `names` has those of the enum's values, in their order.
template <typename Enum, typename Names>
std::optional<Enum> EnumNamed(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace gtest_mr::internal::explore
