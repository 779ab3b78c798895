#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gtest_mr::internal {

std::string Base64Encoded(std::string_view bytes);
std::optional<std::string> Base64Decoded(std::string_view text);

}  // namespace gtest_mr::internal
