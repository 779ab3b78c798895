// Guesses, by names and links, which of a thing's values go into the parameters of its item path.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "explore/crafter/knowledge.h"

namespace gtest_mr::internal::explore {

// The values that could be in an address, by where they come from: "/id", "sent/name", or
// "location" for the end of its Location header or of its own link.
using Sources = std::map<std::string, Json>;

struct Guess {
  std::vector<std::string> sources;
  int score = 0;
};

Sources SourcesOf(const Thing& thing, const View& entity);

// How many of the parameters are its parent's.
std::size_t InheritedCount(const Resource& resource);

// The best first.
std::vector<Guess> GuessesFor(const Resource& resource, const Sources& sources);

// `start` with the values of `flow`; nothing if one is lacking.
std::optional<Address> AddressBy(Address start, const std::vector<std::string>& flow,
                                 const Sources& sources);

}  // namespace gtest_mr::internal::explore
