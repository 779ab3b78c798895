// The OpenAPI document that the settings name, and which of the settings it shows to be secrets.
#pragma once

#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// Fetches a document on the service's own host with the owner's credentials. It also makes the
// secrets of the settings known to Masked(), before any text goes out.
openapi::Document LoadDocument(const Settings& settings);

// Those that are known without the document. Throws Error for credentials that cannot be sent.
void AddGivenSecrets(const Settings& settings);

// Those among the headers and `values` that only the document shows to be secrets.
void AddGivenSecrets(const Settings& settings, const openapi::Document& document);

}  // namespace gtest_mr::internal::explore
