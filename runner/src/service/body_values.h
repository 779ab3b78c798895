// The plain values in a body, at any depth, each with what the document says of its place.
#pragma once

#include <string>
#include <vector>

#include "gtest_mr/json/json.h"
#include "gtest_mr/openapi/schema.h"

namespace gtest_mr::internal {

struct BodyValue {
  const Json* value = nullptr;
  std::string pointer{};           // to the member; for an item of a list, to the list
  std::string item_pointer{};      // to the value itself
  std::string name{};              // of the member; "owner id" for the `id` in `owner`
  const Schema* schema = nullptr;  // of the member; null if the document has none
  bool is_required = false;
  bool is_in_list = false;
};

// `schema` may be null.
std::vector<BodyValue> ValuesInBody(const Json& body, const Schema* schema);

}  // namespace gtest_mr::internal
