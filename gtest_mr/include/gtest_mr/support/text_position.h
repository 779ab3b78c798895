#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gtest_mr::internal {

// Columns count characters.
struct TextPosition {
  std::size_t line = 1;
  std::size_t column = 1;

  TextPosition After(std::string_view text) const;
  std::string Text() const;  // "3:14"
};

}  // namespace gtest_mr::internal
