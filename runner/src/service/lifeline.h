// Tells a refusal of one call from the loss of the service or of a login. Both can look like any
// refusal, so it keeps a few reads that have worked for each identity, and repeats them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gtest_mr/http/exchange.h"
#include "gtest_mr/openapi/document.h"

namespace gtest_mr::internal {

// Whether a gateway, a login page or a rate limit might have given the reply in the service's
// place. `operation` may be null.
bool MayBeOutage(const Exchange& exchange, const openapi::Operation* operation);

// The GETs that need no parameter and change nothing, the likeliest to be for every user first.
std::vector<const openapi::Operation*> PlainReadsOf(const openapi::Document& document);

// Threads may share it.
class Lifeline {
 public:
  struct Read {
    const openapi::Operation* operation = nullptr;
    Request request;
  };
  using Sender = std::function<Exchange(const Read&, const std::string& identity)>;

  Lifeline(const std::vector<const openapi::Operation*>& plain_reads, Sender send);

  // Finds the identity's witnesses: reads that work for it. Only the first call sends anything.
  void Establish(const std::string& identity);
  // A further one, if it has too few.
  void Add(const std::string& identity, Read witness);
  bool HasWitness(const std::string& identity) const { return !WitnessesOf(identity).empty(); }

  // The reply to a witness, if they no longer work.
  std::optional<Exchange> Outage(const std::string& identity) const;

  // Whether a read shows now that the service knows the identity from a caller with none.
  bool IsRecognised(const std::string& identity);
  // Whether that was last shown by a list, whose content may change for other reasons.
  bool WasToldByContent(const std::string& identity) const;

 private:
  enum class Sign : std::uint8_t { kNone, kAccess, kOwnAccount, kOwnList };

  std::vector<Read> WitnessesOf(const std::string& identity) const;
  Sign SignOfLogin(const Read& read, const std::string& identity) const;

  std::vector<Read> plain_reads_;
  const Sender send_;
  mutable std::mutex mutex_;
  std::map<std::string, std::vector<Read>> witnesses_;  // by identity
  // By identity: the place of the plain read that last showed it recognised, and how.
  std::map<std::string, std::pair<std::size_t, Sign>> signs_;
};

}  // namespace gtest_mr::internal
