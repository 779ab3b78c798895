#include "explore/protocols/protocol.h"

#include "explore/protocols/rest/rest_protocol.h"

namespace gtest_mr::internal::explore {

std::unique_ptr<Protocol> MakeProtocol(const Settings& settings) {
  return std::make_unique<RestProtocol>(settings);
}

}  // namespace gtest_mr::internal::explore
