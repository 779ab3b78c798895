// Finds where a thing can be read: which of its values go into which parameters of its item path.
// Names mislead, so a guess counts only once a read has shown that very thing.
#pragma once

#include <string>

#include "explore/crafter/things.h"

namespace gtest_mr::internal::explore {

// The sources of its address that a read has confirmed; empty if none has.
std::vector<std::string> KnownFlow(Trial& trial, const Resource& resource);

// The thing that a listed item stands for, or null.
ThingPtr ThingAt(Trial& trial, const Resource& resource, const ThingPtr& parent, const View& item,
                 const std::string& identity);

// After a write that may have renamed the thing, or given it a new id.
void Follow(Trial& trial, const ThingPtr& thing, const Reply& write);

// Finds the address of a thing that a create has just made. `entity` is what the reply shows of it,
// if anything. False if it has none, or cannot be seen.
bool FindCreated(Trial& trial, const ThingPtr& thing, View entity);

}  // namespace gtest_mr::internal::explore
