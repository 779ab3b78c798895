// Calls, and what came of them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "gtest_mr/http/exchange.h"
#include "gtest_mr/json/json.h"
#include "gtest_mr/openapi/operation.h"

namespace gtest_mr::internal::explore {

struct Call {
  const openapi::Operation* operation = nullptr;
  std::string identity{};  // empty for none
  Json parameters = Json::Object();
  std::optional<Json> body{};
  std::string link{};    // to a next page: "?query", or a path below the base URL with any query
  bool is_valid = true;  // false if it is meant to be refused
};

struct Record {
  Call call;
  Exchange exchange;
  Json body;  // null if it is not JSON

  int status() const { return exchange.response.status; }
  bool ok() const { return exchange.response.ok(); }
  bool refused() const { return exchange.response.refused(); }
  const std::string& text() const { return exchange.response.body; }
};

using Reply = std::shared_ptr<const Record>;

// A part of a reply's body.
struct View {
  Reply reply{};
  const Json* value = nullptr;  // null if the reply does not show what was asked for

  explicit operator bool() const { return value != nullptr; }
  const Json& operator*() const { return *value; }
};

enum class Cause : std::uint8_t { kNone, kDefect, kRelation, kData, kEnvironment };

// Thrown to end a trial that can reach no verdict.
struct Undecided {
  Cause cause = Cause::kData;
  std::string why;
  std::string remedy{};
  bool may_pass = false;  // so that another try is worth while
};

// Thrown once the run is to end.
struct Stopped {};

}  // namespace gtest_mr::internal::explore
