// The seam between the explorer and a kind of API. A protocol translates its documents into
// operations, and calls into its own requests, so that every pattern serves every protocol.
// tests/explore/protocol_conformance.h has what each must fulfil.
#pragma once

#include "explore/domain/record.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// What has gone over the wire, with the requests that a protocol sends of its own accord.
struct Wire {
  std::uint64_t requests = 0;
  std::map<std::string, std::map<int, std::uint64_t>> statuses;  // by identity
};

// Threads may share it, once it has described the service.
class Protocol {
 public:
  virtual ~Protocol() = default;

  // Throws Error for a document that cannot be read. It never presents a write as a read.
  virtual Description Describe() = 0;
  // Only the executor calls this. Throws Undecided for a call that cannot be put into a request.
  virtual Record Send(const Call& call) = 0;
  // As people write it: "GET /orders?page=2". It may hold secrets.
  virtual std::string NameOf(const Record& record) const = 0;
  // A command that sends the call again, with a variable for each secret.
  virtual std::string CommandFor(const Record& record) const = 0;
  // A link that `page` gives, as a Call takes it: "?query" for the list's own address, or else a
  // path with any query. Empty if the protocol cannot follow it.
  virtual std::string LinkOf(const Record& first_page, const Record& page,
                             const std::string& link) const = 0;

  virtual Wire wire() const = 0;
  // Every exchange, without secrets, if the settings ask for a HAR file.
  virtual std::vector<Exchange> TakeLog() = 0;
};

// The one that the settings ask for. It reads their URL and identities when it first sends.
std::unique_ptr<Protocol> MakeProtocol(const Settings& settings);

}  // namespace gtest_mr::internal::explore
