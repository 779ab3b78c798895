// The frame of a report: one self-contained page of entries, each with a verdict and a body that
// unfolds. It knows nothing of what they report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "reports/page/html.h"

namespace gtest_mr::internal {

// In the order of the page.
enum class Tone : std::uint8_t { kBad, kDoubtful, kGood };

struct PageEntry {
  Tone tone = Tone::kGood;
  std::string verdict;  // one word; the page counts and filters by it
  std::string title;
  std::string aside;  // a few words beside the title
  Html body;
};

struct Page {
  std::string title;
  Tone tone = Tone::kGood;
  std::string verdict;
  std::string subtitle;
  std::vector<PageEntry> entries;
  Html overview{};  // panels above the entries
};

// Worst first, with the first bad entries unfolded. Only the filter box and the choice of theme
// need scripts, and the page can be read without its styles, as Jenkins serves it.
std::string PageHtml(Page page);

// A part of an entry's body; nothing if it has no content.
Html PageSection(const std::string& heading, const Html& content);

// A part of the overview that unfolds.
Html PagePanel(const std::string& heading, const Html& content, bool is_open);

// Sections that stand side by side where there is room.
Html PageColumns(const Html& sections);

}  // namespace gtest_mr::internal
