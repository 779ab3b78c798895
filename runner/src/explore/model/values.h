// Reads the JSON that services send: fields, numbers, times and the identity of things.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gtest_mr/json/json.h"

namespace gtest_mr::internal::explore {

inline constexpr std::int64_t kHour = 3600;
inline constexpr std::int64_t kDay = 24 * kHour;

// A member by name, or by a path such as "/owner/login". It may stand among "attributes", or
// be the id in one of "relationships". Or null.
const Json* FieldOf(const Json& entity, std::string_view field);

// A copy, which is null if the field is absent.
Json ValueOf(const Json& entity, std::string_view field);

// The members of an entity, with its "attributes" among them.
Json Flattened(const Json& entity);

// `base` with the members of `changes`.
Json Merged(Json base, const Json& changes);

// Null, "", 0, false, [] or {}: what many services leave out of a reply.
bool IsBlank(const Json& value);

bool Holds(const Json& array, const Json& item);

// Also of text such as "12.50", and of {"amount": 1250, "currency": "EUR"}.
std::optional<double> NumberOf(const Json& value);
Json NumberAsJson(double number);

// Seconds since 1970, of a date or an RFC 3339 time. One without a zone is taken as UTC.
std::optional<double> InstantOf(const Json& value);
std::string TimeText(std::int64_t seconds);
std::string DateText(std::int64_t seconds);

// A time as its instant, else a number, else nothing.
std::optional<double> MagnitudeOf(const Json& value);

// The member that best tells a thing from others of its kind, and the one that names it; or empty.
std::string IdFieldOf(const Json& entity, std::string_view noun);
std::string NameFieldOf(const Json& entity);

// Its id and its name, since some services give several things one id; else all of it.
std::string KeyOf(const Json& item, std::string_view noun);

// Whether two forms of a thing, such as a listed and a fetched one, stand for the same.
bool IsSameThing(const Json& a, const Json& b, std::string_view noun);

// Whatever the case.
bool HasText(std::string_view text, std::string_view part);

// For a message: on one line, short, and without secrets.
std::string Brief(const Json& value);
std::string BriefText(std::string_view text);

}  // namespace gtest_mr::internal::explore
