// The settings that are both a flag and a key of the config file.
#pragma once

#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

struct Option {
  std::string name;        // "max-time"
  std::string value_name;  // empty for a switch
  std::string help;
  // Throws Error, with the cause and the remedy, for a bad value.
  std::function<void(Settings&, const std::string&)> apply;
  bool is_repeatable = false;
};

const std::vector<Option>& Options();

// Replaces the identity of that name, in its place, or else adds it.
void SetIdentity(Settings& settings, Identity identity);

}  // namespace gtest_mr::internal::explore
