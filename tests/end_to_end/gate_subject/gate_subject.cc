#include <gtest_mr/established.h>

#include <cstdlib>

namespace {

const char* StateFolder() {
  const char* const folder = std::getenv("GATE_STATE");
  return folder == nullptr ? ".gtest-mr" : folder;
}

INSTANTIATE_TEST_SUITE_P(Api, Established, mr::RelationsIn(StateFolder()),
                         testing::PrintToStringParamName());

}  // namespace
