// REST over HTTP, as an OpenAPI document describes it.
#pragma once

#include "explore/protocols/protocol.h"
#include "explore/protocols/rest/reply_secrets.h"

namespace gtest_mr::internal::explore {

// A GET or a HEAD reads, and all else writes.
Description DescribeRest(openapi::Document document);

class RestProtocol final : public Protocol {
 public:
  explicit RestProtocol(const Settings& settings) : settings_(settings) {}

  Description Describe() override;
  Record Send(const Call& call) override;
  std::string NameOf(const Record& record) const override;
  std::string CommandFor(const Record& record) const override;
  std::string LinkOf(const Record& first_page, const Record& page,
                     const std::string& link) const override;
  Wire wire() const override;
  std::vector<Exchange> TakeLog() override;

 private:
  const HttpClient& client();
  Exchange Transmit(const Operation& operation, Request request, const std::string& identity);
  Exchange MeetPrecondition(Request request, const Call& call, Exchange refusal);

  const Settings& settings_;
  openapi::Document document_;
  std::optional<ReplySecrets> secrets_;
  std::once_flag connecting_;
  std::optional<HttpClient> client_;
  mutable std::mutex mutex_;
  Wire wire_;
  std::vector<Exchange> log_;
  std::size_t logged_bytes_ = 0;
};

}  // namespace gtest_mr::internal::explore
