// What the permission patterns share: an instance that is as private as it can be made, and a
// stranger.
#pragma once

#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {

// The binding "who": "other" for the second identity, "nobody" for a caller with none.
inline constexpr const char* kStrangers[] = {"other", "nobody"};

struct Stranger {
  std::string identity;
  std::string name;  // for messages
};

// Throws Undecided if the run has no such caller, or a refusal of theirs would prove nothing.
Stranger StrangerOf(Trial& trial);
std::string StrangerInWords(std::string_view who);

// With its own switches, and those of its parents, set to private.
CreateOptions SecretOptions(Trial& trial, const Resource& resource);

// Why the stranger must not see the instance: the document's words, or a parent that is hidden from
// them. Empty if nothing says so.
std::string WhySecret(Trial& trial, const InstancePtr& instance, const Stranger& stranger);

// Why the stranger must not use the operation on the instance; or empty.
std::string WhyReserved(Trial& trial, const InstancePtr& instance, const Operation& operation,
                        const Stranger& stranger);

// The document's words, if they keep the operation to an instance's owner; or empty.
std::string Reservation(const Resource& resource, const Operation& operation);

// The instance whose owner decides who is on the list, if the run can make and read one; or null.
const Resource* GuardedHolder(const Membership& membership);

// That a read by the identity does not show the instance. It is the last call of the trial.
Judgement ExpectHidden(Trial& trial, const InstancePtr& instance, const std::string& identity);
inline bool CanSee(Trial& trial, const InstancePtr& instance, const std::string& identity) {
  return ExpectHidden(trial, instance, identity).failed();
}
// For a relation with the binding "allowed": a person has said that the stranger may do it.
Judgement ExpectAllowed(const Stranger& stranger, bool could, const Reply& reply, const char* deed);

}  // namespace gtest_mr::internal::explore
