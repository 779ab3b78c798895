// Facts about a value that documents often give only in its description.
#pragma once

#include "gtest_mr/openapi/schema.h"

namespace gtest_mr::internal::explore {

// From "one of `a` and `b`" or "values are a, b or c"; empty unless there are two at least.
std::vector<Json> ValuesIn(std::string_view description);

std::vector<Json> ValuesNamedIn(std::string_view prose, std::vector<Json> values);

// From "Defaults to 20", "default: true" or "`a` (default)". Text must be quoted or among `values`.
std::optional<Json> DefaultIn(std::string_view description, const Schema& schema,
                              const std::vector<Json>& values);

// From "at most 100" or "max 100".
std::optional<std::int64_t> MaximumIn(std::string_view description);

// 0 or 1, from "zero-based", "counts from 1" or "the first item is 1".
std::optional<std::int64_t> FirstIndexIn(std::string_view prose);

// Whether the description of a parameter asks for an id, and not for a name.
bool DescribesId(std::string_view description);

// "create_time" for "createTime", if that is how the prose writes it.
std::string SpellingIn(std::string_view prose, const std::string& name);

// Words in capitals, such as SPRING10.
std::vector<Json> CodesIn(std::string_view description);

}  // namespace gtest_mr::internal::explore
