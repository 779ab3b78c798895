// What a body could do beyond the instance that it makes or changes.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

// Why the write must not give the field that value, if it asks for admin rights or takes an
// exclusive flag from another instance.
std::optional<Undecided> WhyWithheld(const Domain& domain, const Operation& write,
                                     const Field& field, const Json& value);

// Whether the field names one thing that others belong to, such as a group. No cascade leads up to
// it.
bool NamesHolder(const Field& field);

// Each gives what could happen to an instance that was there before, or empty if it is safe: when
// the field names one, when it is the parent, and when it is put on the list.
std::string HarmOfNaming(const Resource& user, const Field& field);
std::string HarmToParent(const Resource& child);
std::string HarmToMember(const Membership& membership);

}  // namespace gtest_mr::internal::explore
