// Whether what came back is what was sent. It may differ only by a named normaliser, under which
// different inputs stay different.
#pragma once

#include <string>

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

struct Agreement {
  bool holds = false;
  std::string normaliser{};  // "is trimmed"; empty if they are the same
};

// `got` is null where the reply lacks the field.
Agreement Agree(const Field& field, const Json& sent, const Json& got);

}  // namespace gtest_mr::internal::explore
