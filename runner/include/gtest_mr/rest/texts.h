// Text for the calls of a test that is kept in a repository.
//
//   Call("createUser", {}, {{"code", mr::InCapitals(UniqueWord())},
//                           {"password", mr::Secret("MR_SECRET_PASSWORD")}});
#pragma once

#include <string>
#include <string_view>

namespace gtest_mr {

// The value of an environment variable. If it is not set, "${NAME}", which will do for a secret
// that the test makes up.
std::string Secret(const std::string& variable);

// Of the letters a to z.
std::string InCapitals(std::string_view text);

}  // namespace gtest_mr
