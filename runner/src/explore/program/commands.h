// Each gives the exit code, and throws Error for bad input.
#pragma once

#include "explore/memory/memory.h"
#include "explore/program/command_line.h"

namespace gtest_mr::internal::explore {

int PlanCommand(Invocation& invocation);
int ExploreCommand(Invocation& invocation);
int RunCommand(Invocation& invocation);
int ReplayCommand(Invocation& invocation);
int ReviewCommand(Invocation& invocation);
int ExportCommand(Invocation& invocation);

// Throws Error if no exploration has left any.
Memory RequireMemory(const std::string& folder);
// The first relation of the finding that the operand names, or the relation that it names.
const Entry& FindingNamed(Memory& memory, const Invocation& invocation);

}  // namespace gtest_mr::internal::explore
