// Whole-file reading and writing. Both throw Error with the path and the system's reason.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gtest_mr::internal {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

// The file as UTF-8 with "\n" line ends and no byte-order mark. It must be UTF-8, or UTF-16 with
// such a mark, and hold no NUL. `what` names it in errors: "training file".
std::string ReadTextFile(const std::string& path, std::string_view what,
                         std::size_t max_bytes = kMaxFileBytes);

// The same conversion, for bytes that came another way. An Error starts "name:line:column: ".
std::string DecodedText(std::string bytes, std::string_view name);

// Creates missing folders. A reader sees the old file or the new one, never a part.
void WriteFileAtomically(const std::string& path, std::string_view content, std::string_view what);

}  // namespace gtest_mr::internal
