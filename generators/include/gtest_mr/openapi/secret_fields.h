// Where a document says that secrets are: in the parameter of a security scheme, and in a field,
// parameter or header whose format or description says so.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "gtest_mr/http/exchange.h"
#include "gtest_mr/openapi/document.h"

namespace gtest_mr::internal {

// Threads may share it. The document must outlive it.
class SecretFields {
 public:
  // What a test sent in a body is its data, even if a reply has it where secrets are.
  using WasSent = std::function<bool(const std::string& value)>;

  // With no document, only names tell.
  SecretFields() = default;

  // Also tells Masked() that the document's own words are common ones.
  explicit SecretFields(const openapi::Document& document);

  // Whether a parameter or field of that name is a secret somewhere.
  bool Names(std::string_view name) const;

  // These make secrets known to Masked(). `operation` is null for a call that is not documented.
  void AddSecretsOf(const Headers& sent) const;
  void AddSecretsOf(const openapi::Operation* operation, const Exchange& exchange,
                    const WasSent& was_sent) const;

 private:
  class Marking;
  class Search;

  bool IsSecretParameter(std::string_view name) const;

  std::set<const Schema*> schemas_;
  // By their descriptions, so that a copy of an operation counts too.
  std::set<std::string> replies_;
  std::set<std::pair<const Schema*, std::string>> reply_headers_;
  // In lower case.
  std::set<std::string> parameters_;
  std::set<std::string> fields_;
};

}  // namespace gtest_mr::internal
