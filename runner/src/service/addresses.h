// Guesses, by names and links, which of a record's values go into the parameters of its path.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gtest_mr/openapi/operation.h"

namespace gtest_mr::internal {

// The values of the parameters in a record's path.
using Address = std::vector<Json>;
std::string PathAt(std::string_view path_template, const Address& address);

// The last segment of its path; empty if it has none.
std::string EndOfLocation(std::string_view location);

// The values that could be in an address, by where they come from: "/id", "sent/name", or
// "location" for the end of its Location header or of its own link.
using Sources = std::map<std::string, Json>;
// `record` is null if no reply showed it.
Sources SourcesOf(const Json* record, const Json& sent, std::string_view location,
                  std::string_view noun);

// Where records of one kind are read.
struct ItemPath {
  std::string path;
  std::string noun;
  const openapi::Operation* create = nullptr;

  // How many of the parameters are its parent's.
  std::size_t InheritedCount() const;
};

struct Guess {
  std::vector<std::string> sources;
  int score = 0;
  // The last parameter is called like its member: `id` or `order_id` for the id of an order.
  bool is_named = false;
};
// kLikely gives a few, which all have a score.
enum class Guessing : std::uint8_t { kLikely, kAll };
// The best first.
std::vector<Guess> GuessesFor(const ItemPath& item, const Sources& sources,
                              Guessing guessing = Guessing::kLikely);
// `start` with the values of `flow`; nothing if one is lacking.
std::optional<Address> AddressBy(Address start, const std::vector<std::string>& flow,
                                 const Sources& sources);

}  // namespace gtest_mr::internal
