#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <system_error>

namespace gtest_mr::internal {

// The number that the whole text spells, if it fits the type. An integer may be given a base.
template <typename Number, typename... Base>
std::optional<Number> NumberFrom(std::string_view text, Base... base) {
  Number number{};
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number, base...);
  if (error != std::errc() || end != last) return std::nullopt;
  return number;
}

}  // namespace gtest_mr::internal
