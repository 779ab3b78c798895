// Values for a field that takes no arbitrary text, modelled on those that the service already has.
#pragma once

#include "explore/domain/field.h"

namespace gtest_mr::internal::explore {

// The value with the marker in each gap, at any depth.
Json WithMarker(const Json& value, const std::string& marker);

// Of a name it takes only the form: "shop.example." gives "{marker}.test.". Of any other field it
// takes short codes, such as an algorithm. It takes no secret, address or reference.
std::vector<Json> ValuesModelledOn(const Field& field, bool is_name,
                                   const std::vector<Json>& records);

}  // namespace gtest_mr::internal::explore
