// Reads the fields of a record that a service sent.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gtest_mr/json/json.h"

namespace gtest_mr::internal {

// A member by name, or by a path such as "/owner/login". It may stand among "attributes", or
// be the id in one of "relationships". Or null.
const Json* FieldOf(const Json& record, std::string_view field);

// A copy, which is null if the field is absent.
Json ValueOf(const Json& record, std::string_view field);

// Whether an object with "attributes" is JSON:API's, by the other members that it `has`. Some
// services leave out the type.
template <typename Has>
bool IsResourceObject(Has has) {
  return has("type") || (has("id") && has("links") && has("meta"));
}

// The members of a record, with JSON:API's "attributes" and the ids of its "relationships" among
// them.
Json Flattened(const Json& record);

// `base` with the members of `changes`.
Json Merged(Json base, const Json& changes);

// Null, "", 0, false, [] or {}: what many services leave out of a reply.
bool IsBlank(const Json& value);

bool Holds(const Json& array, const Json& item);

// Also of text such as "12.50", and of {"amount": 1250, "currency": "EUR"}.
std::optional<double> NumberOf(const Json& value);

}  // namespace gtest_mr::internal
