// Notices that this process is about to die.
#pragma once

#include "survival/death.h"

namespace gtest_mr::internal {

// Called in the dying thread, perhaps in a signal handler, and perhaps more than once. Returns
// whether the death was a failure; an exit then has status 1. Otherwise it takes its usual course.
using DeathHandler = bool (*)(const Death& death);

// Once is enough. Handlers that the program already has run first, and may avert the death.
void TrapSignals(DeathHandler handler);

// exit, quick_exit, a sanitizer's exit after its report, and OnImmediateExit.
void TrapExits(DeathHandler handler);

}  // namespace gtest_mr::internal
