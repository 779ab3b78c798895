// Takes from a value the members that travel in one direction only.
#pragma once

#include <functional>

#include "gtest_mr/json/json.h"
#include "gtest_mr/openapi/schema.h"

namespace gtest_mr::internal {

using FitsAlternative = std::function<bool(const Schema& alternative, const Json& value)>;

// `mark` is &Schema::read_only or &Schema::write_only. Of alternatives it follows the first that
// `fits`, and all of them if none does or that is null.
void RemoveMarked(bool Schema::*mark, const Schema& schema, Json& value,
                  const FitsAlternative& fits = nullptr);

}  // namespace gtest_mr::internal
