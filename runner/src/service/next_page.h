// Reads what a page of a list says of the page after it.
#pragma once

#include <cstdint>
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

  // For a reader that must not take a part of the list for all of it.
  std::string onward_token{};  // not from an `after` or a `cursor`, which may echo the request
  bool hints_at_more = false;  // some flag may mean that
  std::uint64_t total = 0;     // the greatest count that may be the list's
};

// It looks `depth` objects deep into the body.
NextPage NextOf(const Json& body, const Headers& headers, bool takes_cursor, int depth = 3);

}  // namespace gtest_mr::internal
