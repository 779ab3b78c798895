#include "reports/narrative.h"

#include <algorithm>
#include <string_view>

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kMostHeadlineBytes = 200;

std::string WithoutMiddle(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  // Moves a cut off the at most three continuation bytes of a character.
  const auto boundary = [&](std::size_t at) {
    for (int step = 0; step < 3 && at < text.size() && Utf8Length(text.substr(at)) == 0; ++step)
      ++at;
    return at;
  };
  const std::size_t head_end = boundary(limit / 2);
  const std::size_t tail_start = std::max(head_end, boundary(text.size() - limit / 2));
  return std::string(text.substr(0, head_end)) + "\n... (" +
         Counted(tail_start - head_end, "byte") + " cut) ...\n" +
         std::string(text.substr(tail_start));
}

std::string Placed(const Remark& remark, TestStatus status) {
  if (remark.file.empty()) return "";
  return remark.file + (remark.line > 0 ? ":" + std::to_string(remark.line) : "") +
         (status >= TestStatus::kError ? ": Failure\n" : ": Skipped\n");
}

}  // namespace

std::string Headline(const TestRecord& test) {
  if (test.remarks.empty()) return test.status >= TestStatus::kError ? "Failed" : "Skipped";
  // The whole first paragraph, as GoogleTest's first line is often only "Failed" or "Value of:".
  const std::string_view text = Trim(test.remarks[0].text);
  return Shortened(OnOneLine(text.substr(0, text.find("\n\n"))), kMostHeadlineBytes);
}

std::string Narrative(const TestRecord& test, std::size_t limit) {
  std::string text;
  if (test.runs > 1 && test.failed_runs > 0) {
    text += "Failed in " + Grouped(test.failed_runs) + " of " + Counted(test.runs, "repetition") +
            ". One of them:\n\n";
  }
  if (test.failed_runs > 0 && !test.parameter.empty()) text += "With " + test.parameter + "\n\n";
  // One huge value must not push the other failures out.
  const std::size_t share = test.remarks.size() > 1 ? limit / 4 : std::string_view::npos;
  for (const Remark& remark : test.remarks) {
    text += Placed(remark, test.status) + WithoutMiddle(Trim(remark.text), share) + "\n\n";
  }
  return text.empty() ? Headline(test) : WithoutMiddle(Trim(text), limit);
}

}  // namespace gtest_mr::internal
