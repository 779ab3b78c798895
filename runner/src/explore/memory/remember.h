// What a run leaves in the memory.
#pragma once

#include <cstddef>
#include <string>

#include "explore/loop/exploration.h"
#include "explore/memory/memory.h"

namespace gtest_mr::internal::explore {

// Adds an exploration to the state folder. Gives how many relations now wait for a person.
std::size_t Remember(const Domain& domain, const Settings& settings,
                     const Exploration& exploration);

// The document of the last exploration, or empty.
std::string RememberedSpec(const Memory& memory, const std::string& folder);

}  // namespace gtest_mr::internal::explore
