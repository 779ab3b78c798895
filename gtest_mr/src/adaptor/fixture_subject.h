#pragma once

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "adaptor/death_tests.h"
#include "gtest_mr/adaptor/factories.h"
#include "gtest_mr/fixture/planned_subject.h"

namespace gtest_mr::internal {

// Runs each case in a fresh fixture. While it exists, assertions in any thread go to the current
// case, and are neither printed nor held against the test.
class FixtureSubject final : public PlannedSubject,
                             private testing::ScopedFakeTestPartResultReporter {
 public:
  FixtureSubject(const PlanData& plan, FixtureMaker make);
  ~FixtureSubject() override;

 private:
  void ReportTestPartResult(const testing::TestPartResult& part) override;

  void RunBody(Detail detail) override;
  void OnBegin() override;
  void OnEnd(Status status) override;
  void OnDraw() override;
  [[noreturn]] void Unwind() override;
  bool IsUnwinding() const override;

  template <typename Part>
  void RunPart(const char* name, const Part& part);
  bool MayGoOn() const;
  void RunInFixture();
  void ShowToFixture(testing::TestPartResult::Type type);

  FixtureMaker make_;

  // Fetched once: current_test_info() takes a lock that is held during a report.
  testing::TestResult& result_;
  std::mutex result_mutex_;
  std::vector<testing::TestPartResult> earlier_parts_;

  const bool break_on_failure_;
  const bool throw_on_failure_;
  const bool catches_exceptions_;
  const std::string mock_verbosity_;
  const std::string filter_;
  const std::string colour_;
  bool is_first_case_ = true;
  std::optional<CaseHandover> handover_;
};

// Within a running test. Throws Error for what keeps the search from starting or going on.
Outcome SearchInFixtures(const std::string& name, const PlanData& plan, FixtureMaker make,
                         const Settings& settings);

}  // namespace gtest_mr::internal
