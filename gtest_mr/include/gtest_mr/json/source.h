// What the readers of JSON and YAML text share.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/json/json.h"
#include "gtest_mr/support/text_position.h"

namespace gtest_mr::internal {

// Where a parsed value starts in its text; a member starts at its key.
std::size_t SourceOffset(const Json& value);
void SetSourceOffset(Json& value, std::size_t offset);

// The array or object that holds the value, or null.
const Json* JsonParent(const Json& value);

// A number in JSON's syntax; nothing if it is too large for a double.
std::optional<Json> NumberFromText(std::string_view text);

struct SyntaxError {
  std::size_t offset = 0;
  std::string cause;
  bool past_limit = false;
};

struct TextReading {
  std::size_t max_values = static_cast<std::size_t>(-1);
  std::size_t values = 0;                    // so far, over all the texts of a document
  std::vector<std::size_t> repeated_keys{};  // their offsets
  SyntaxError error{};
};

std::optional<Json> ParseJson(std::string_view text, TextReading& reading);

// "a string", "an array".
std::string_view KindInWords(Json::Kind kind);

// The value on one line, cut to fit in a message.
std::string JsonExcerpt(const Json& value);

}  // namespace gtest_mr::internal
