#include <algorithm>
#include <utility>

#include "gtest_mr/search/outcome_text.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostListedTags = 12;
constexpr std::size_t kLongestListedTag = 200;

std::string Share(std::uint64_t part, std::uint64_t whole) {
  return Percent(static_cast<double>(part) /
                 static_cast<double>(std::max<std::uint64_t>(whole, 1)));
}

std::string Shortfall(const Outcome& outcome) {
  if (outcome.stop == Stop::kFailure) return " before the failure";
  if (outcome.asked != 0 && outcome.checked >= outcome.asked) return "";
  const std::string fewer =
      outcome.asked == 0 ? ": " : ", fewer than the " + Grouped(outcome.asked) + " asked for: ";
  switch (outcome.stop) {
    case Stop::kMaxRuns:
      return fewer + "stopped after " + Counted(outcome.runs, "run") + " (.MaxRuns)";
    case Stop::kExhausted:
      return fewer + "the generator gave no new inputs";
    case Stop::kTime:
      return outcome.asked == 0 ? " in the time given" : fewer + "the time ran out";
    default:
      return "";
  }
}

std::string CountsLine(const Outcome& outcome, const Settings& settings) {
  std::string line =
      Counted(outcome.checked, "case") + (outcome.replayed ? " replayed" : " checked");
  line += Shortfall(outcome);
  const auto add = [&](std::uint64_t count, const std::string& text) {
    if (count > 0) line += "; " + text;
  };
  add(outcome.examples, "also " + Counted(outcome.examples, "example"));
  add(outcome.corpus_entries, "also " + Grouped(outcome.corpus_entries) + " from the corpus");
  add(outcome.discarded, Grouped(outcome.discarded) + " discarded");
  add(outcome.rejected, Grouped(outcome.rejected) + " given up by the generator");
  add(outcome.skipped, Grouped(outcome.skipped) + " skipped");
  add(outcome.further.runs, "then " + Grouped(outcome.further.checked) + " more checked in " +
                                Counted(outcome.further.runs, "unfiltered run"));
  add(settings.seed, "seed " + std::to_string(settings.seed));
  return line;
}

std::string TagsLine(const Outcome& outcome) {
  std::vector<std::pair<std::string, std::uint64_t>> tags(outcome.tags.begin(), outcome.tags.end());
  std::ranges::stable_sort(tags, std::greater(), [](const auto& tag) { return tag.second; });
  std::string line = "tags:";
  for (std::size_t i = 0; i < std::min(tags.size(), kMostListedTags); ++i) {
    line += (i == 0 ? " " : ", ") + Shortened(tags[i].first, kLongestListedTag) + " " +
            Share(tags[i].second, outcome.checked);
  }
  if (tags.size() > kMostListedTags) {
    line += ", and " + Grouped(tags.size() - kMostListedTags) + " more";
  }
  return line;
}

std::string FilterLine(const FilterReport& filter) {
  std::string line = "filter (" + filter.labels + "): " + Counted(filter.candidates, "candidate") +
                     ", " + Counted(filter.executions, "execution") + ", ";
  line += filter.paths > 0 ? Counted(filter.paths, "path")
                           : Share(filter.covering, filter.executions) + " covering";
  if (filter.predicted > 0) {
    line += ", precision " + Share(filter.predicted_covering, filter.predicted);
  }
  return line;
}

}  // namespace

std::vector<std::string> SummaryLines(const Outcome& outcome, const Settings& settings) {
  std::vector<std::string> lines = {CountsLine(outcome, settings)};
  if (!outcome.tags.empty() && outcome.checked > 0) lines.push_back(TagsLine(outcome));
  for (const KnownFailureCount& known : outcome.known_failures) {
    const std::string times = known.cases == 0 ? "not seen" : "in " + Counted(known.cases, "case");
    lines.push_back("known failure, " + times + ": " + known.why);
  }
  if (outcome.filter.executions > 0) lines.push_back(FilterLine(outcome.filter));
  for (const std::string& words : outcome.filter.classes) lines.push_back("  " + words);
  for (const std::string& note : outcome.notes) lines.push_back("note: " + note);
  for (std::string& line : lines) {
    line = Legible(line);
    std::ranges::replace(line, '\n', ' ');
  }
  return lines;
}

}  // namespace gtest_mr::internal
