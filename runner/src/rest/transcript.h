#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gtest_mr/http/client.h"
#include "gtest_mr/openapi/secret_fields.h"
#include "rest/call_record.h"

namespace gtest_mr::internal {

// Makes the secrets of the last call and its reply known to Masked().
void AddSecretsOfCall(const std::vector<std::shared_ptr<const CallRecord>>& calls,
                      const SecretFields& fields);

// The calls as commands to paste into a shell, each with its reply as a comment. Add their secrets
// first.
std::string Transcript(const std::vector<std::shared_ptr<const CallRecord>>& calls,
                       const HttpOptions& options);

}  // namespace gtest_mr::internal
