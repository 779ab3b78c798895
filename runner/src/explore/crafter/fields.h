// What kind of field one is, for deciding what may be written into it.
#pragma once

#include <string>
#include <string_view>

#include "explore/domain/domain.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

inline constexpr std::string_view kLabelWords = "name title username subject label slug code key";

// What the config fixes for a field or parameter of the operation, or null.
const Json* FixedValue(const Settings& settings, const Operation& operation,
                       const std::string& name);

// The text field that carries an instance's marker, or null.
const Field* LabelOf(const Domain& domain, const Resource& resource);

// Whether an optional field is better left out: it could reach other hosts or other people's
// instances, or it is the server's to set.
bool IsRisky(const Domain& domain, const Resource& resource, const Field& field);

// A whole number that could be the id of somebody's instance, for all that the document says. Until an
// experiment shows otherwise, it gets a value too large to be one: a new instance may adopt what it
// names, and take that with it when it is deleted.
bool MayBeId(const Field& field);

// Text that a service has no reason to interpret.
bool IsFreeText(const Field& field);

}  // namespace gtest_mr::internal::explore
