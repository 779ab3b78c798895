// What the analyst makes of a document that a test gives as text.
#pragma once

#include <memory>
#include <string>

#include "explore/analyst/analyst.h"
#include "explore/protocols/rest/rest_protocol.h"

namespace gtest_mr::internal::explore {

// `yaml` is the document from its `paths` on.
inline std::unique_ptr<const Domain> DomainOf(const std::string& yaml,
                                              const Settings& settings = {}) {
  const std::string head = "openapi: 3.0.3\ninfo: {title: Test, version: '1'}\n";
  return Analyse(DescribeRest(openapi::Parse(head + yaml)), settings);
}

}  // namespace gtest_mr::internal::explore
