// Each gives the exit code, and throws Error for bad input.
#pragma once

#include "explore/program/command_line.h"

namespace gtest_mr::internal::explore {

int PlanCommand(Invocation& invocation);
int ExploreCommand(Invocation& invocation);

}  // namespace gtest_mr::internal::explore
