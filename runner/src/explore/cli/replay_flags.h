#pragma once

#include "explore/cli/command_line.h"

namespace gtest_mr::internal::explore {

// What `gtest-mr replay ID` needs to call the service as this run did, as words for a shell. Each
// secret is a variable.
std::string ReplayFlags(const Invocation& invocation);

}  // namespace gtest_mr::internal::explore
