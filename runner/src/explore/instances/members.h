// Puts members on a membership's list, and takes them off.
#pragma once

#include "explore/instances/listing.h"

namespace gtest_mr::internal::explore {

// With a holder of its own, since a new member may change what other users can do.
ListScope MembershipScope(Trial& trial, const Membership& membership);
ListScope StockedMembership(Trial& trial, const Membership& membership);

// For users, the identities in turn, from the second on, and then the owner.
Member NewMember(Trial& trial, const Membership& membership, const ListScope& scope, int index);

Reply AddMember(Trial& trial, const ListScope& scope, const Member& member,
                const Json& with = Json::Object());
Reply RemoveMember(Trial& trial, const ListScope& scope, const Member& member);
// The items that stand for the member.
std::vector<View> EntriesOf(const Domain& domain, const Listing& listing, const Member& member);

}  // namespace gtest_mr::internal::explore
