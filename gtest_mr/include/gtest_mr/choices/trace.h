#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gtest_mr/choices/domain.h"

namespace gtest_mr::internal {

// A choice or a group of them. Every draw from a generator leaves exactly one node.
struct Node {
  Domain domain;
  std::uint64_t value = 0;  // for a group, the label of its generator
  std::uint32_t depth = 0;

  Kind kind() const { return domain.kind; }
  bool is_choice() const { return kind() < Kind::kRecord; }
  Int128 number() const { return domain.ToNumber(value); }
};

// The choices of a case as a forest in preorder: the input, then each Draw. Edited, it is a script
// for another case.
using Trace = std::vector<Node>;

// The index after the last descendant of trace[index].
std::size_t EndOf(std::span<const Node> trace, std::size_t index);

// Where each sibling from trace[first] on starts, and last, where they end.
std::vector<std::size_t> SiblingBounds(const Trace& trace, std::size_t first);

// Replaces the nodes [begin, end) of `trace` with `source`'s siblings [first, last), at `depth`.
void Splice(Trace& trace, std::size_t begin, std::size_t end, std::uint32_t depth,
            const Trace& source, std::size_t first, std::size_t last);

void Erase(Trace& trace, std::size_t begin, std::size_t end);

}  // namespace gtest_mr::internal
