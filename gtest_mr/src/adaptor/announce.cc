#include "adaptor/announce.h"

#include <cstdio>
#include <map>
#include <vector>

#include "gtest_mr/adaptor/announced.h"
#include "gtest_mr/search/outcome_text.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

using testing::TestPartResult;

// Never destroyed, since reports may be written while the program exits.
auto& KeptForReports() {
  static auto* const kept =
      new std::map<const testing::TestInfo*, std::shared_ptr<const Announced>>;
  return *kept;
}

void AddPart(TestPartResult::Type type, const char* file, int line, const std::string& message) {
  const std::string text = (testing::Message() << message).GetString();  // spells out a NUL
  testing::internal::AssertHelper(type, file, line, text.c_str()) = testing::Message();
}

void AnnounceSummary(const Outcome& outcome, const Settings& settings) {
  std::string summary;
  for (const std::string& line : SummaryLines(outcome, settings)) {
    const char* const margin = summary.empty() ? "[    CASES ]" : "[          ]";
    if (!GTEST_FLAG_GET(brief)) std::printf("%s %s\n", margin, line.c_str());
    summary += (summary.empty() ? "" : "\n") + line;
  }
  std::fflush(stdout);
  testing::Test::RecordProperty(kSummaryProperty, summary);
}

std::string CommandFor(const Counterexample& found, const testing::TestInfo& test,
                       const Settings& settings) {
  return ReplayCommand(ProgramPath(), FullNameOf(test), found.replay_code, settings);
}

void KeepForReports(const Outcome& outcome, const testing::TestInfo& test,
                    const Settings& settings) {
  const std::optional<Counterexample>& found = outcome.counterexample;
  KeptForReports()[&test] = std::make_shared<const Announced>(
      Announced{outcome, settings.seed, SummaryLines(outcome, settings),
                found ? CommandFor(*found, test, settings) : ""});
}

void AnnounceCounterexample(const Counterexample& found, const testing::TestInfo& test,
                            const Settings& settings) {
  const std::string command = CommandFor(found, test, settings);
  std::vector<Failure> failures = found.failures;
  AddParagraph(failures.back().message, CounterexampleText(found, command));
  for (const Failure& failure : failures) Announce(failure, test);
}

}  // namespace

std::string ProgramPath() {
  const std::vector<std::string> arguments = testing::internal::GetArgvs();
  return arguments.empty() ? "./tests" : arguments.front();
}

std::string FullNameOf(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

void Announce(const Failure& failure, const testing::TestInfo& test) {
  const auto type =
      failure.fatal ? TestPartResult::kFatalFailure : TestPartResult::kNonFatalFailure;
  const bool has_place = !failure.file.empty();
  AddPart(type, has_place ? failure.file.c_str() : test.file(),
          has_place ? failure.line : test.line(), failure.message);
}

void Announce(const Outcome& outcome, const testing::TestInfo& test, const Settings& settings) {
  if (settings.has_runner) KeepForReports(outcome, test, settings);
  if (outcome.counterexample) AnnounceCounterexample(*outcome.counterexample, test, settings);
  for (const Failure& error : outcome.errors) Announce(error, test);
  if (outcome.verdict == Verdict::kSkip) {
    AddPart(TestPartResult::kSkip, outcome.skipped_at.file, outcome.skipped_at.line,
            outcome.skip_reason);
  }
  AnnounceSummary(outcome, settings);
}

std::shared_ptr<const Announced> AnnouncedFor(const testing::TestInfo& test) {
  const auto kept = KeptForReports().find(&test);
  if (kept == KeptForReports().end()) return nullptr;
  // GoogleTest clears the properties for each repetition, so this tells a stale outcome.
  const testing::TestResult& result = *test.result();
  for (int at = 0; at < result.test_property_count(); ++at) {
    if (result.GetTestProperty(at).key() == std::string_view(kSummaryProperty)) return kept->second;
  }
  return nullptr;
}

}  // namespace gtest_mr::internal
