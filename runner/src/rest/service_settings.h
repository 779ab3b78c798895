#pragma once

#include <string>
#include <string_view>

#include "service/identities.h"

namespace gtest_mr::internal {

// "--mr_url (or MR_URL)", as this program takes it.
std::string SettingInWords(std::string_view name);

// Puts the flags and variables over what the code gave. Throws Error for a bad one.
void ApplyServiceSettings(std::string& spec, HttpOptions& options);

}  // namespace gtest_mr::internal
