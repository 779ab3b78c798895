// The reports that go into files.
#pragma once

#include "explore/reports/figures.h"

namespace gtest_mr::internal::explore {

std::string JsonReport(const Subject& subject);
std::string JUnitReport(const Subject& subject);
std::string HtmlReport(const Subject& subject);
std::string HarReport(const Subject& subject);

}  // namespace gtest_mr::internal::explore
