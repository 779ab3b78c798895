// Times in JSON, and values as a message shows them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "service/entities.h"

namespace gtest_mr::internal::explore {

inline constexpr std::int64_t kHour = 3600;
inline constexpr std::int64_t kDay = 24 * kHour;


Json NumberAsJson(double number);

// Seconds since 1970, of a date or an RFC 3339 time. One without a zone is taken as UTC.
std::optional<double> InstantOf(const Json& value);
std::string TimeText(std::int64_t seconds);
std::string DateText(std::int64_t seconds);

// A time as its instant, else a number, else nothing.
std::optional<double> MagnitudeOf(const Json& value);



// Whatever the case.
bool HasText(std::string_view text, std::string_view part);

// For a message: on one line, short, and without secrets.
std::string Brief(const Json& value);
std::string BriefText(std::string_view text);

}  // namespace gtest_mr::internal::explore
