#include "gtest_mr/http/base64.h"

#include <cstdint>

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string Base64Encoded(std::string_view bytes) {
  return SixBitDigits(bytes, kBase64Digits).append((3 - bytes.size() % 3) % 3, '=');
}

std::optional<std::string> Base64Decoded(std::string_view text) {
  std::string bytes;
  std::uint32_t bits = 0;
  int held = 0;
  for (const char digit : text.substr(0, text.find('='))) {
    const std::size_t value = kBase64Digits.find(digit);
    if (value == std::string_view::npos) return std::nullopt;
    bits = bits << 6 | static_cast<std::uint32_t>(value);
    for (held += 6; held >= 8; held -= 8) bytes += static_cast<char>(bits >> (held - 8));
  }
  return bytes;
}

}  // namespace gtest_mr::internal
