// What a name or a field means by itself, whatever it is part of.
#pragma once

#include "explore/domain/field.h"

namespace gtest_mr::internal::explore {

Conclusions MeaningOfName(std::string_view name);
// From its name, its schema and its description.
Conclusions MeaningOf(const Field& field);
// What only a parameter of a list can mean.
Conclusions MeaningAsFilter(const Field& parameter);

}  // namespace gtest_mr::internal::explore
