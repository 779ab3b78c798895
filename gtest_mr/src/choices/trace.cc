#include "gtest_mr/choices/trace.h"

namespace gtest_mr::internal {
namespace {

template <typename Nodes>
auto At(Nodes& nodes, std::size_t index) {
  return nodes.begin() + static_cast<std::ptrdiff_t>(index);
}

}  // namespace

std::size_t EndOf(std::span<const Node> trace, std::size_t index) {
  std::size_t end = index + 1;
  while (end < trace.size() && trace[end].depth > trace[index].depth) ++end;
  return end;
}

std::vector<std::size_t> SiblingBounds(const Trace& trace, std::size_t first) {
  std::vector<std::size_t> bounds = {first};
  while (bounds.back() < trace.size() && trace[bounds.back()].depth == trace[first].depth) {
    bounds.push_back(EndOf(trace, bounds.back()));
  }
  return bounds;
}

void Splice(Trace& trace, std::size_t begin, std::size_t end, std::uint32_t depth,
            const Trace& source, std::size_t first, std::size_t last) {
  Trace moved(At(source, first), At(source, last));
  for (Node& node : moved) node.depth = node.depth - source[first].depth + depth;
  Erase(trace, begin, end);
  trace.insert(At(trace, begin), moved.begin(), moved.end());
}

void Erase(Trace& trace, std::size_t begin, std::size_t end) {
  trace.erase(At(trace, begin), At(trace, end));
}

}  // namespace gtest_mr::internal
