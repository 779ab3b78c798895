// A document whose URL has "user:password@" before its host.
#pragma once

#include <optional>
#include <string>

#include "gtest_mr/http/client.h"
#include "gtest_mr/openapi/document.h"

namespace gtest_mr::internal {

// Fetches it with Basic authentication, and with the TLS files and the proxy of `options`. Nothing
// for any other URL, or a path. Throws Error.
std::optional<openapi::Document> LoadAsUserOfUrl(const std::string& url,
                                                 const HttpOptions& options);

}  // namespace gtest_mr::internal
