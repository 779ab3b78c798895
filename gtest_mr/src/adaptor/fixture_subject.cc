#include "adaptor/fixture_subject.h"
#include "adaptor/announce.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <utility>

#include "adaptor/console_progress.h"
#include "adaptor/private_access.h"
#include "gtest_mr/adaptor/death_test_child.h"
#include "gtest_mr/fixture/exceptions.h"
#include "gtest_mr/support/secret_source.h"
#include "gtest_mr/support/secrets.h"
#include "gtest_mr/support/text.h"
#include "survival/watched_search.h"

namespace gtest_mr::internal {
namespace {

using testing::TestPartResult;

struct SecondException : std::runtime_error {
  SecondException() : std::runtime_error("") {}
};

// GoogleTest lets an AssertionException end a test in silence. The second base makes std::exception
// ambiguous, so a handler for that in the code under test does not catch it.
struct CaseEnded : testing::AssertionException, SecondException {
  CaseEnded() : AssertionException(TestPartResult(TestPartResult::kSkip, "", 0, "")) {}
};

testing::TestResult& CurrentResult() {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  return const_cast<testing::TestResult&>(*test.result());
}

// A Location outlives the part that names its file.
const char* Lasting(const char* file) { return file == nullptr ? nullptr : LastingText(file); }

// After the first case, gMock's warnings would only repeat.
void QuietenMocks() { GMOCK_FLAG_SET(verbose, "error"); }

}  // namespace

FixtureSubject::FixtureSubject(const PlanData& plan, FixtureMaker make)
    : PlannedSubject(plan),
      ScopedFakeTestPartResultReporter(INTERCEPT_ALL_THREADS, nullptr),
      make_(make),
      result_(CurrentResult()),
      earlier_parts_(std::exchange(PartsOf(result_), {})),
      break_on_failure_(GTEST_FLAG_GET(break_on_failure)),
      throw_on_failure_(GTEST_FLAG_GET(throw_on_failure)),
      catches_exceptions_(GTEST_FLAG_GET(catch_exceptions)),
      mock_verbosity_(GMOCK_FLAG_GET(verbose)),
      filter_(GTEST_FLAG_GET(filter)),
      colour_(GTEST_FLAG_GET(color)) {
  // Each fixture copies the flags twice, which is quickest for empty ones. These two have done
  // their work.
  GTEST_FLAG_SET(filter, "");
  GTEST_FLAG_SET(color, "");
  GTEST_FLAG_SET(break_on_failure, false);
  GTEST_FLAG_SET(throw_on_failure, false);
}

FixtureSubject::~FixtureSubject() {
  PartsOf(result_) = std::move(earlier_parts_);
  GTEST_FLAG_SET(break_on_failure, break_on_failure_);
  GTEST_FLAG_SET(throw_on_failure, throw_on_failure_);
  GTEST_FLAG_SET(filter, filter_);
  GTEST_FLAG_SET(color, colour_);
  GMOCK_FLAG_SET(verbose, mock_verbosity_);
}

// HasFailure() and IsSkipped() read the test's real result. One part of a type will do.
void FixtureSubject::ShowToFixture(TestPartResult::Type type) {
  const std::lock_guard lock(result_mutex_);
  std::vector<TestPartResult>& parts = PartsOf(result_);
  if (std::ranges::find(parts, type, &TestPartResult::type) != parts.end()) return;
  parts.emplace_back(type, "", -1, "");  // a null file crashes GoogleTest 1.18
}

void FixtureSubject::ReportTestPartResult(const TestPartResult& part) {
  if (part.passed()) return;
  ShowToFixture(part.type());
  if (part.skipped()) {
    AddSkip(part.message(), {Lasting(part.file_name()), part.line_number()});
    return;
  }
  const std::string file = part.file_name() == nullptr ? "" : part.file_name();
  AddFailure({file, part.line_number(), part.message(), part.fatally_failed()});
  if (!GTEST_FLAG_GET(break_on_failure)) return;
  std::printf("%s:%d: Failure\n%s\nSmallest input: %s\n", file.c_str(), part.line_number(),
              Masked(part.message()).c_str(), DescribeInput().value.c_str());
  std::fflush(stdout);
}

void FixtureSubject::OnBegin() { PartsOf(result_).clear(); }

void FixtureSubject::OnEnd(Status status) {
  ShowToFixture(status == Status::kFailed ? TestPartResult::kFatalFailure : TestPartResult::kSkip);
}

void FixtureSubject::OnDraw() {
  if (handover_) handover_->Publish(example(), tape().values());
}

void FixtureSubject::Unwind() { throw CaseEnded(); }

bool FixtureSubject::IsUnwinding() const { return IsHandling<CaseEnded>(); }

template <typename Part>
void FixtureSubject::RunPart(const char* name, const Part& part) {
  const auto until_ended = [&] {
    try {
      part();
    } catch (const testing::AssertionException&) {  // already reported
    }
  };
  // With no handler, a debugger or a core dump shows where the exception was thrown.
  if (!catches_exceptions_) return until_ended();
  try {
    until_ended();
  } catch (...) {
    AddCurrentException(name);
  }
}

bool FixtureSubject::MayGoOn() const {
  return PartsOf(result_).empty() || !(result_.HasFatalFailure() || result_.Skipped());
}

// By the rules of TestInfo::Run and Test::Run, whose checks for each test would be a tenth of a
// case.
void FixtureSubject::RunInFixture() {
  DeathTestCountOf(result_) = 0;
  OnDraw();
  std::unique_ptr<testing::Test> fixture;
  RunPart("the test fixture's constructor", [&] { fixture.reset(make_()); });
  if (fixture && MayGoOn()) {
    RunPart("SetUp()", [&] { SetUpFixture(*fixture); });
    if (MayGoOn()) RunPart("the test body", [&] { RunTestBody(*fixture); });
    RunPart("TearDown()", [&] { TearDownFixture(*fixture); });
  }
  ReleaseOutputs();
}

void FixtureSubject::RunBody(Detail detail) {
  // A debugger should stop in the user's code, on the smallest case.
  const bool breaks = break_on_failure_ && detail == Detail::kSteps;
  if (breaks) GTEST_FLAG_SET(break_on_failure, true);
  RunInFixture();
  if (breaks) GTEST_FLAG_SET(break_on_failure, false);

  if (DeathTestCountOf(result_) > 0 && !handover_ && !InDeathTestChild()) {
    handover_.emplace();
    RestartBody();
    RunInFixture();
  }
  if (DeathTestCountOf(result_) > 0) PresumeFollowUp();
  if (!std::exchange(is_first_case_, false)) return;
  // This may run instrumented copies of inline functions, and each job has a first case.
  StopProbing();
  QuietenMocks();
}

Outcome SearchInFixtures(const std::string& name, const PlanData& plan, FixtureMaker make,
                         const Settings& settings) {
  StopTimingPlainTest();
  AddPendingSecrets();  // the process that reports a case may never see it run
  const std::uint64_t seed = SeedFor(name, settings);
  const bool filters = plan.filter_maker() != nullptr && settings.bayes;
  const std::unique_ptr<Filter> filter = filters
                                             ? plan.filter_maker()->Make(seed, FilterUse::kSearch)
                                             : std::make_unique<NoFilter>(seed);
  ConsoleProgress progress(name, settings);  // first, since it reads a flag that the subject clears
  FixtureSubject subject(plan, make);
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  return WatchedSearch(
      {ProgramPath(), name, {test.file(), test.line()}, subject, plan, settings, QuietenMocks},
      [&](Subject& watched) {
        return Search(name, watched, *filter, plan.goal, settings, &progress);
      });
}

}  // namespace gtest_mr::internal
