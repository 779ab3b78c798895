#include "gtest_mr/support/text_position.h"

namespace gtest_mr::internal {

TextPosition TextPosition::After(std::string_view text) const {
  TextPosition position = *this;
  for (const char byte : text) {
    if (byte == '\n') {
      position = {position.line + 1, 1};
    } else if ((byte & 0xC0) != 0x80) {
      ++position.column;
    }
  }
  return position;
}

std::string TextPosition::Text() const {
  return std::to_string(line) + ":" + std::to_string(column);
}

}  // namespace gtest_mr::internal
