#include "reports/page/page.h"

#include <algorithm>
#include <cstddef>

#include "gtest_mr/support/text.h"
#include "reports/page/assets.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostUnfolded = 20;

constexpr const char* kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
)";

constexpr const char* kFilterBox =
    R"(<input id="filter" type="search" aria-label="Filter" placeholder="Filter by name or text">)";

const char* StyleOf(Tone tone) {
  if (tone == Tone::kBad) return "bad";
  return tone == Tone::kGood ? "good" : "doubtful";
}

Html Badge(Tone tone, const std::string& verdict) {
  return Element("b", {{"class", std::string("badge ") + StyleOf(tone)}}, verdict);
}

// One for each verdict, in the order of the entries.
Html VerdictButtons(const std::vector<PageEntry>& entries) {
  std::vector<std::string> seen;
  Html buttons;
  for (const PageEntry& entry : entries) {
    if (std::ranges::find(seen, entry.verdict) != seen.end()) continue;
    seen.push_back(entry.verdict);
    const auto count = std::ranges::count(entries, entry.verdict, &PageEntry::verdict);
    buttons +=
        Element("button",
                {{"class", StyleOf(entry.tone)},
                 {"data-verdict", entry.verdict},
                 {"aria-pressed", "false"}},
                entry.verdict + " " + Element("b", Grouped(static_cast<std::uint64_t>(count))));
  }
  return buttons;
}

Html Entry(const PageEntry& entry, bool unfolded) {
  const Html content = Element("summary", Badge(entry.tone, entry.verdict) + " " +
                                              Styled("span", "title", entry.title) + " " +
                                              Element("small", entry.aside)) +
                       Styled("div", "body", entry.body);
  return unfolded ? Element("details", {{"data-verdict", entry.verdict}, {"open", ""}}, content)
                  : Element("details", {{"data-verdict", entry.verdict}}, content);
}

}  // namespace

std::string PageHtml(Page page) {
  std::ranges::stable_sort(page.entries, {}, &PageEntry::tone);
  Html entries;
  for (std::size_t at = 0; at < page.entries.size(); ++at) {
    const PageEntry& entry = page.entries[at];
    const bool unfolded =
        page.entries.size() == 1 || (entry.tone == Tone::kBad && at < kMostUnfolded);
    entries += Entry(entry, unfolded) + "\n";
  }
  const Html header = Element("h1", Badge(page.tone, page.verdict) + " " + page.title) +
                      Element("button", {{"id", "theme"}, {"hidden", ""}}, "Light / dark") +
                      Element("p", page.subtitle);
  const Html tools = Html::Verbatim(kFilterBox) + VerdictButtons(page.entries) +
                     Element("output", {{"id", "shown"}}, {});
  const Html body = Element("header", header) + page.overview +
                    Element("nav", {{"id", "tools"}, {"hidden", ""}}, tools) +
                    Element("main", entries) + Element("script", Html::Verbatim(kPageScript));
  return kHead + Element("title", page.verdict + ": " + page.title).markup() +
         Element("style", Html::Verbatim(kPageStyle)).markup() + "</head>\n" +
         Element("body", body).markup() + "</html>\n";
}

Html PageSection(const std::string& heading, const Html& content) {
  return content.empty() ? Html() : Element("section", Element("h2", heading) + content);
}

Html PagePanel(const std::string& heading, const Html& content, bool is_open) {
  const Html parts =
      Element("summary", Styled("span", "title", heading)) + Styled("div", "body", content);
  return is_open ? Element("details", {{"class", "panel"}, {"open", ""}}, parts)
                 : Element("details", {{"class", "panel"}}, parts);
}

Html PageColumns(const Html& sections) {
  return sections.empty() ? Html() : Styled("div", "columns", sections);
}

}  // namespace gtest_mr::internal
