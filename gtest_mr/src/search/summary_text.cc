#include <algorithm>
#include <utility>

#include "gtest_mr/print/print.h"
#include "gtest_mr/search/outcome_text.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostListedTags = 12;
constexpr std::size_t kLongestListedTag = 200;
constexpr std::size_t kLongestListedInput = 200;
constexpr std::size_t kMostListedFiles = 4;
constexpr std::size_t kMostListedRanges = 12;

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
  if (outcome.replayed && outcome.counterexample) return "the replayed case failed";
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
  add(outcome.reused_outputs, Counted(outcome.reused_outputs, "output") + " reused");
  add(outcome.kept_in_corpus, Grouped(outcome.kept_in_corpus) + " added to the corpus");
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
  if (filter.paths > 0) {
    line += Counted(filter.edges, "edge") + ", " + Counted(filter.paths, "path");
  } else if (filter.covering == filter.executions && filter.guided > 0) {
    line += Grouped(filter.guided) + " of them steered";
  } else {
    line += Share(filter.covering, filter.executions) + " wanted";
  }
  if (filter.predicted > 0) {
    line += ", precision " + Share(filter.predicted_covering, filter.predicted);
  }
  return line;
}

std::string ScoreLine(const HighestScore& highest) {
  const std::string line = "highest score: " + Print(highest.score);
  return highest.input.empty() ? line
                               : line + ", for " + Shortened(highest.input, kLongestListedInput);
}

void AddFileLines(const std::string& heading, const std::vector<FileLines>& files,
                  std::vector<std::string>& lines) {
  for (std::size_t i = 0; i < std::min(files.size(), kMostListedFiles); ++i) {
    lines.push_back("  " + heading + files[i].file + ":" + files[i].RangesText(kMostListedRanges));
  }
  if (files.size() <= kMostListedFiles) return;
  lines.push_back("  " + heading + "lines in " +
                  Counted(files.size() - kMostListedFiles, "more file") +
                  ", which the JSON and HTML reports list");
}

void AddCoverage(const LineCoverage& coverage, std::vector<std::string>& lines) {
  if (!coverage.problem.empty()) {
    lines.push_back("coverage: its lines cannot be named, since " + coverage.problem);
    return;
  }
  lines.push_back("coverage: reached " + Grouped(coverage.reached) + " of the " +
                  Counted(coverage.lines, "line") + " on which a branch starts");
  AddFileLines("never reached: ", coverage.never_reached, lines);
  AddFileLines("reached in part: ", coverage.partly_reached, lines);
}

std::string StrengthHeading(const Strength& strength) {
  if (strength.trials.empty()) return "no wrong output was tried, since " + strength.why_no_trials;
  const auto noticed = std::ranges::count_if(
      strength.trials, [](const Strength::Trial& trial) { return trial.noticed > 0; });
  return "notices " + std::to_string(noticed) + " of " + Counted(strength.trials.size(), "kind") +
         " of wrong output";
}

std::string OneSidedHeading(const LineCoverage& one_sided) {
  if (!one_sided.problem.empty()) {
    return "the lines that only one side runs cannot be named, since " + one_sided.problem;
  }
  return "of the " + Counted(one_sided.lines, "line") + " that ran, " + Grouped(one_sided.reached) +
         " ran in some case for only the source or only the follow-ups";
}

void AddStrength(const Strength& strength, std::vector<std::string>& lines) {
  lines.push_back("strength: " + StrengthHeading(strength));
  for (const Strength::Trial& trial : strength.trials) {
    lines.push_back((trial.noticed > 0 ? "  notices " : "  MISSES  ") + trial.words + " (" +
                    Grouped(trial.noticed) + " of " + Counted(trial.cases, "case") + ")");
  }
  if (!strength.one_sided) return;
  lines.push_back("strength: " + OneSidedHeading(*strength.one_sided));
  AddFileLines("run by one side: ", strength.one_sided->reached_lines, lines);
  AddFileLines("always run by both: ", strength.one_sided->never_reached, lines);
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
  if (outcome.highest_score) lines.push_back(ScoreLine(*outcome.highest_score));
  if (outcome.coverage) AddCoverage(*outcome.coverage, lines);
  if (outcome.strength) AddStrength(*outcome.strength, lines);
  for (const std::string& note : outcome.notes) lines.push_back("note: " + note);
  for (std::string& line : lines) {
    line = Legible(line);
    std::ranges::replace(line, '\n', ' ');
  }
  return lines;
}

}  // namespace gtest_mr::internal
