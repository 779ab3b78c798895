#pragma once

#include "explore/crafter/trial.h"

namespace gtest_mr::internal::explore {

// Makes each read once, with values from the run's things and from earlier replies. It judges
// nothing, but shows which reads work, and which give a server error.
void Survey(Workshop& workshop);

}  // namespace gtest_mr::internal::explore
