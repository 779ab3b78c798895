// Finds where a thing can be read: which of its values go into which parameters of its item path.
// Names mislead, so a guess counts only once a read has shown that very thing.
#pragma once

#include <string>

#include "explore/crafter/things.h"

namespace gtest_mr::internal::explore {

// Sends the create, finds what it made, and has the trial keep it. Throws Undecided if the thing
// cannot be found, or may not be new.
Attempt Create(Trial& trial, Thing thing, const Call& call, const std::string& marker);

// The sources of its address that a read has confirmed; empty if none has.
std::vector<std::string> KnownFlow(Trial& trial, const Resource& resource);

// The thing that a listed item stands for, or null.
ThingPtr ThingAt(Trial& trial, const Resource& resource, const ThingPtr& parent, const View& item,
                 const std::string& identity);

// After a write that may have renamed the thing, or given it a new id.
void Follow(Trial& trial, const ThingPtr& thing, const Reply& write);

// Claims the thing, and writes it in the journal. False if `proof` does not show it to be own.
bool Own(Trial& trial, const ThingPtr& thing, const Record& proof);

}  // namespace gtest_mr::internal::explore
