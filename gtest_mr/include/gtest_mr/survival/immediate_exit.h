#pragma once

namespace gtest_mr::internal {

// Does what _exit does, but first reports the death of a watched process. Linux only.
[[noreturn]] void OnImmediateExit(int status);

}  // namespace gtest_mr::internal
