// Times in JSON.
#pragma once

#include "gtest_mr/json/json.h"

namespace gtest_mr::internal {

inline constexpr std::int64_t kHour = 3600;
inline constexpr std::int64_t kDay = 24 * kHour;

// Seconds since 1970, of a date or an RFC 3339 time. One without a zone is taken as UTC.
std::optional<double> InstantOf(const Json& value);
std::string TimeText(std::int64_t seconds);
std::string DateText(std::int64_t seconds);

// A time as its instant, else a number, else nothing.
std::optional<double> MagnitudeOf(const Json& value);

}  // namespace gtest_mr::internal
