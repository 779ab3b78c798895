// Masks JSON value by value, so that it stays JSON whatever the secrets are.
#pragma once

#include <initializer_list>
#include <string_view>

#include "gtest_mr/json/json.h"

namespace gtest_mr::internal {

// `name` is that of the member which holds it. A number is masked only under the name that made it
// a secret.
Json MaskedJson(const Json& json, std::string_view name = {});

// For a file of our own, which programs read. Its keys, its numbers and the members in `kept` stay
// as they are, at any depth. Those in `data` are MaskedJson(), and all other text is Masked().
Json MaskedRecord(const Json& json, std::initializer_list<std::string_view> kept,
                  std::initializer_list<std::string_view> data = {});

// With the secrets that this process knows in place of their placeholders.
Json UnmaskedJson(const Json& json);

}  // namespace gtest_mr::internal
