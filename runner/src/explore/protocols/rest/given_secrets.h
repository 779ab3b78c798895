// Makes the secrets in the settings known to Masked().
#pragma once

#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// Those that are known without the document. Throws Error for credentials that cannot be sent.
void AddGivenSecrets(const Settings& settings);

// Those among the headers and `values` that only the document shows to be secrets.
void AddGivenSecrets(const Settings& settings, const openapi::Document& document);

}  // namespace gtest_mr::internal::explore
