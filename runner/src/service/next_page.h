// Reads what a page of a list says of the page after it.
#pragma once

#include <optional>
#include <string>

#include "gtest_mr/http/headers.h"
#include "gtest_mr/json/json.h"

namespace gtest_mr::internal {

struct NextPage {
  std::string link;  // as the reply has it
  Json token{};
  std::optional<bool> says_more{};
  bool is_named = false;  // by a member that can mean nothing else, unlike `next_payment`
};

NextPage NextOf(const Json& body, const Headers& headers, bool takes_cursor);

}  // namespace gtest_mr::internal
