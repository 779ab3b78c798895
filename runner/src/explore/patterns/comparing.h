// What patterns share for comparing two reads of an instance, or a read with a write.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {

// What a control or a second try makes of a failure. If the service is in no state to answer, the
// failure goes on to its repeats, and a repeat is undecided.
std::optional<Judgement> Examined(const Trial& trial, const Judgement& failure,
                                  const std::function<std::optional<Judgement>()>& control);

// Whether the config says to leave the field out of comparisons.
bool IsIgnored(const Trial& trial, const std::string& field);

// Versions, update times and the like, which any write may change.
bool IsBookkeeping(const std::string& field);

// The control: reads the instance twice, and gives the fields that differ, but for those that the run
// wrote. The instance keeps the second read.
std::set<std::string> VolatileFields(Trial& trial, const InstancePtr& instance);

// Those that differ, but for the skipped and the ignored ones, and bookkeeping.
Words ChangedFields(const Trial& trial, const Json& before, const Json& after,
                    const std::set<std::string>& skipped);

// Whether the view shows the value as it was sent. A normaliser becomes a refinement.
bool IsKept(Trial& trial, const Field& field, const Json& sent, const View& view);

// Whether the view shows the server's own value in a field that did not keep what was sent. It
// becomes a refinement. Do not ask of a field that has kept another value.
bool IsSetByServer(Trial& trial, const Field& field, const View& view);

// Whether the run gave the instance's field its value, which the server has no leave to replace.
bool IsWrittenByRun(const Instance& instance, const std::string& name);

// Text that the service may read as a code or a name: it answered with another, or dropped a name
// that nothing has.
bool MayBeCode(const Domain& domain, const Field& field, const Json& sent, const Json& got);

// "`name` is 3", or "`name` is absent".
std::string FieldIs(const Json& entity, const std::string& field);

// Writable fields of plain text or numbers, which are least likely to set off anything else. The
// label comes last, since it may be the address.
std::vector<Field> QuietFields(const Domain& domain, const Resource& resource,
                               const Operation& update);

// A change to one of those that the update accepts and keeps. Throws Undecided if there is none.
Field ChangeableField(Trial& trial, const InstancePtr& instance, const Operation& update);

// That field with a new value. Throws Undecided if there is none.
Json ChangeOf(Trial& trial, const InstancePtr& instance, const Operation& update, const Field& field);

}  // namespace gtest_mr::internal::explore
