// Matches a value that a service gave back for one that was sent. It may be in a normal form: a
// time in another zone, text that is trimmed, or a field left out for being empty.
//
//   EXPECT_THAT(read.json()["due"], mr::ReadsBackAs(sent["due"]));
#pragma once

#include <gmock/gmock.h>

#include "gtest_mr/json/json.h"

namespace gtest_mr {

testing::Matcher<const Json&> ReadsBackAs(const Json& sent);

}  // namespace gtest_mr
