#include "adaptor/console_progress.h"

#include <gtest/gtest.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "adaptor/announce.h"
#include "gtest_mr/adaptor/colour.h"
#include "gtest_mr/search/outcome_text.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr double kFirstLogLineSeconds = 5;
constexpr double kMostSecondsBetweenLogLines = 60;
constexpr std::size_t kMostShownBytes = 2000;
constexpr std::size_t kUsualColumns = 80;

constexpr std::string_view kStatusMargin = "[ PROGRESS ]";
constexpr std::string_view kRed = "31";
constexpr std::string_view kYellow = "33";

std::string_view Variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool AsksForNoColour() {
  return Lowercase(GTEST_FLAG_GET(color)) == "auto" && !Variable("NO_COLOR").empty();
}

// Flushed, so that a case that forks or crashes neither repeats nor loses it.
void PrintNow(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

std::size_t TerminalColumns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                         : kUsualColumns;
}

std::string Excerpt(std::string_view text) { return Legible(Shortened(text, kMostShownBytes)); }

}  // namespace

bool OutputIsTerminal() {
  return isatty(STDOUT_FILENO) != 0 && !Variable("TERM").empty() && Variable("TERM") != "dumb";
}

bool OutputHasColour() {
  const std::string flag = Lowercase(GTEST_FLAG_GET(color));
  if (flag == "auto") return !AsksForNoColour() && OutputIsTerminal();
  return flag == "yes" || flag == "true" || flag == "t" || flag == "1";
}

void MakeGoogleTestObeyNoColor() {
  if (AsksForNoColour()) GTEST_FLAG_SET(color, "no");
}

ConsoleProgress::ConsoleProgress(const std::string& test, const Settings& settings)
    : test_(test),
      settings_(settings),
      has_colour_(OutputHasColour()),
      next_log_line_(kFirstLogLineSeconds) {}

std::string ConsoleProgress::Margin(std::string_view text, std::string_view colour) const {
  if (!has_colour_) return std::string(text) + " ";
  return "\033[0;" + std::string(colour) + "m" + std::string(text) + "\033[m ";
}

void ConsoleProgress::ShowStatus(double seconds, const std::string& status) {
  const std::string text = Grouped(static_cast<std::uint64_t>(seconds)) + " s: " + status;
  if (OutputIsTerminal()) return Redraw(text);
  if (seconds < next_log_line_ || GTEST_FLAG_GET(brief)) return;
  next_log_line_ = seconds + std::min(seconds, kMostSecondsBetweenLogLines);
  // Parallel programs may share the log, so the line names its test.
  PrintNow(Margin(kStatusMargin, kYellow) + Legible(test_) + ", " + text + "\n");
}

void ConsoleProgress::ShowFirstFailure(const Counterexample& unshrunk) {
  Erase();
  std::string text =
      Margin("[    FOUND ]", kRed) + Legible(test_) + " fails; shrinking this case:\n";
  if (!unshrunk.failures.empty()) {
    const Failure& failure = unshrunk.failures.front();
    // Not "file:line: Failure", which tools would count as a second failure.
    if (!failure.file.empty()) {
      text += "At " + Excerpt(failure.file) + ":" + std::to_string(failure.line) + "\n";
    }
    text += Excerpt(Trim(failure.message)) + "\n";
  }
  if (!unshrunk.steps.empty())
    text += "First failing input: " + Excerpt(unshrunk.steps.front().value) + "\n";
  PrintNow(text + "To run it: " +
           ReplayCommand(ProgramPath(), test_, unshrunk.replay_code, settings_) + "\n");
}

// With returns and spaces only, so that output without colour has no escape code at all.
void ConsoleProgress::Redraw(std::string text) {
  // A line that wrapped could not be taken back.
  const std::size_t margin = kStatusMargin.size() + 1;
  const std::size_t columns = TerminalColumns() - 1;
  if (columns <= margin) return;
  // The last space sets it apart from anything that a case prints.
  drawn_columns_ = std::min(std::max(drawn_columns_, margin + text.size() + 1), columns);
  text.resize(drawn_columns_ - margin, ' ');
  PrintNow("\r" + Margin(kStatusMargin, kYellow) + text);
}

void ConsoleProgress::Erase() {
  if (drawn_columns_ > 0) PrintNow("\r" + std::string(drawn_columns_, ' ') + "\r");
  drawn_columns_ = 0;
}

}  // namespace gtest_mr::internal
