#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "gtest_mr/search/progress_display.h"
#include "gtest_mr/settings/settings.h"

namespace gtest_mr::internal {

// On a terminal, one line that is redrawn and finally erased. In a log, ever rarer plain lines.
class ConsoleProgress final : public ProgressDisplay {
 public:
  ConsoleProgress(const std::string& test, const Settings& settings);
  ConsoleProgress(const ConsoleProgress&) = delete;
  ConsoleProgress& operator=(const ConsoleProgress&) = delete;
  ~ConsoleProgress() override { Erase(); }

  void ShowStatus(double seconds, const std::string& status) override;
  void ShowFirstFailure(const Counterexample& unshrunk) override;

 private:
  std::string Margin(std::string_view text, std::string_view colour) const;
  void Redraw(std::string text);
  void Erase();

  const std::string& test_;
  const Settings& settings_;
  const bool has_colour_;
  double next_log_line_;
  std::size_t drawn_columns_ = 0;
};

}  // namespace gtest_mr::internal
