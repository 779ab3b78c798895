// What shows a failure, as text that is masked and has no control characters.
#pragma once

#include "explore/domain/hypothesis.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

// "GET /orders?page=2 as bob".
std::string CallText(const Record& record, const Settings& settings);

// Its calls and its facts, indented.
std::string EvidenceText(const Result& failure, const Settings& settings);

std::string Padded(std::string text, std::size_t width);

}  // namespace gtest_mr::internal::explore
