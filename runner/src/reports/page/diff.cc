#include "reports/page/diff.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostTableCells = 4'000'000;

// A longer word is compared letter by letter, so that the digit at which two floats part shows.
constexpr std::size_t kLongestWholeWord = 12;

struct Piece {
  std::string_view text;
  bool shared = false;
};

bool IsInWord(char byte) { return IsLetterOrDigit(byte) || byte == '_' || byte == '.'; }

// The text must be well-formed UTF-8.
std::vector<Piece> Pieces(std::string_view text) {
  std::vector<Piece> pieces;
  while (!text.empty()) {
    const auto word =
        static_cast<std::size_t>(std::ranges::find_if_not(text, IsInWord) - text.begin());
    const std::size_t length = word > 0 ? word : Utf8Length(text);
    const std::size_t step = word > kLongestWholeWord ? 1 : length;
    for (std::size_t at = 0; at < length; at += step) pieces.push_back({text.substr(at, step)});
    text.remove_prefix(length);
  }
  return pieces;
}

void ShareLongestSubsequence(std::span<Piece> left, std::span<Piece> right) {
  const std::size_t width = right.size() + 1;
  // At (i, j), its length from those pieces on. The cap on cells keeps that under 2,000.
  std::vector<std::uint16_t> lengths((left.size() + 1) * width);
  const auto length = [&](std::size_t i, std::size_t j) -> auto& { return lengths[i * width + j]; };
  for (std::size_t i = left.size(); i-- > 0;) {
    for (std::size_t j = right.size(); j-- > 0;) {
      length(i, j) = left[i].text == right[j].text
                         ? static_cast<std::uint16_t>(length(i + 1, j + 1) + 1)
                         : std::max(length(i + 1, j), length(i, j + 1));
    }
  }
  for (std::size_t i = 0, j = 0; i < left.size() && j < right.size();) {
    if (left[i].text == right[j].text) {
      left[i++].shared = right[j++].shared = true;
    } else {
      ++(length(i + 1, j) >= length(i, j + 1) ? i : j);
    }
  }
}

void Share(std::span<Piece> left, std::span<Piece> right) {
  while (!left.empty() && !right.empty() && left.front().text == right.front().text) {
    left.front().shared = right.front().shared = true;
    left = left.subspan(1);
    right = right.subspan(1);
  }
  while (!left.empty() && !right.empty() && left.back().text == right.back().text) {
    left.back().shared = right.back().shared = true;
    left = left.first(left.size() - 1);
    right = right.first(right.size() - 1);
  }
  if (left.size() * right.size() <= kMostTableCells) ShareLongestSubsequence(left, right);
}

Html Marked(const std::vector<Piece>& pieces) {
  Html html;
  for (std::size_t at = 0; at < pieces.size();) {
    const bool shared = pieces[at].shared;
    std::string run;
    for (; at < pieces.size() && pieces[at].shared == shared; ++at) run += pieces[at].text;
    html += shared ? Html(run) : Element("mark", run);
  }
  return html;
}

}  // namespace

MarkedPair MarkDifference(const std::string& left, const std::string& right) {
  const std::string left_text = Legible(left);
  const std::string right_text = Legible(right);
  std::vector<Piece> left_pieces = Pieces(left_text);
  std::vector<Piece> right_pieces = Pieces(right_text);
  Share(left_pieces, right_pieces);
  return {Marked(left_pieces), Marked(right_pieces)};
}

Html SideBySide(const std::string& left_heading, const std::string& right_heading,
                const std::vector<ComparedRow>& rows) {
  Html table = Element("tr", Element("th", left_heading) + Element("th", right_heading));
  for (const ComparedRow& row : rows) {
    const MarkedPair marked = MarkDifference(row.left, row.right);
    const Html name = Element("small", row.name);
    const Html same = row.left == row.right ? Element("small", " (the same)") : Html();
    table += Element("tr", Element("td", name + Preformatted(marked.left)) +
                               Element("td", name + same + Preformatted(marked.right)));
  }
  return Styled("table", "pair", table);
}

}  // namespace gtest_mr::internal
