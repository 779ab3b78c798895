// The escapes behind which a service may echo a secret. Writers escape whatever they like, so the
// text is decoded, rather than the secret encoded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gtest_mr::internal {

// From the outermost: JSON may quote a page, and a page a URL.
enum class Escapes : std::uint8_t { kJson, kHtml, kUrl };

struct Unescaped {
  std::string text;
  std::vector<std::size_t> origins;  // in the escaped text: of each byte, and of the end
};

// Takes off one layer. Nothing if the text has no escape of that kind.
std::optional<Unescaped> Unescape(std::string_view text, Escapes kind);

}  // namespace gtest_mr::internal
