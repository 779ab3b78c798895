// What this run has made, and so what it may change. Threads may share it.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "explore/model/domain.h"
#include "explore/model/record.h"

namespace gtest_mr::internal::explore {

// The values of the parameters in a resource's item path.
using Address = std::vector<Json>;

std::string PathAt(std::string_view path_template, const Address& address);
Address AddressOf(const Call& call);

class Ledger {
 public:
  explicit Ledger(const Domain& domain);

  // Starts every marker of this run. It is random, so that two runs with one seed do not collide.
  const std::string& nonce() const { return nonce_; }
  // A word of 12 small letters that no other text has.
  std::string NewMarker();
  // For a create that must be told its id.
  std::int64_t NewNumber();
  // The first marker in the text, of this run or of one that it cleans up after; or empty.
  std::string MarkerIn(std::string_view text) const;
  void InheritFrom(const std::string& nonce);

  // Two replies to the same create. Unless both name one thing, it never hands out an old one.
  void CompareCreations(const Resource& resource, const Json& first, const Json& second);
  bool MakesOnlyNewThings(const Resource& resource) const;

  // Takes the thing for the run's own, if `proof` shows the marker, or it lies below an own thing,
  // or its create makes only new things.
  bool Claim(const Resource& resource, const Address& address, const Record& proof,
             const std::string& marker);
  void Release(const Resource& resource, const Address& address);

  // Whether the write can touch only what is the run's own.
  bool Permits(const Call& call) const;

 private:
  bool IsAtOrBelowOwn(std::string path) const;
  bool NamesOnlyOwnThing(const Call& call, const Resource& resource) const;

  const Domain& domain_;
  const std::string nonce_;
  std::atomic<std::uint64_t> markers_ = 0;

  mutable std::recursive_mutex mutex_;
  std::vector<std::string> nonces_;
  std::set<Json> numbers_;
  std::set<const Resource*> always_new_;
  std::map<std::string, std::pair<std::string, Address>> own_;  // by path, with the kind
};

}  // namespace gtest_mr::internal::explore
