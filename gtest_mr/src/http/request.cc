#include "gtest_mr/http/request.h"

#include "gtest_mr/support/number_from.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr {
namespace {

bool IsUnreserved(char c) {
  return internal::IsLetterOrDigit(c) || c == '-' || c == '.' || c == '_' || c == '~';
}

}  // namespace

std::string PercentEncoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  encoded.reserve(text.size());
  for (const char c : text) {
    if (IsUnreserved(c) || kept.find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += '%' + internal::Hex(static_cast<unsigned char>(c), 2);
    }
  }
  return encoded;
}

std::string PercentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool may_escape = text[i] == '%' && i + 2 < text.size();
    if (const auto byte = may_escape
                              ? internal::NumberFrom<unsigned char>(text.substr(i + 1, 2), 16)
                              : std::nullopt) {
      decoded += static_cast<char>(*byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

}  // namespace gtest_mr
