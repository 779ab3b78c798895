// Path templates, and the nouns in them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/openapi/document.h"

namespace gtest_mr::internal {

using Segments = std::vector<std::string_view>;

Segments SegmentsOf(std::string_view path);

inline bool IsTemplated(std::string_view segment) {
  return segment.find('{') != std::string_view::npos;
}

// "{id}", but not "{id}:cancel".
inline bool IsWholeParameter(std::string_view segment) {
  return segment.starts_with('{') && segment.find('}') == segment.size() - 1;
}

// How many leading segments two templates share, whatever they call their parameters.
std::size_t SharedSegments(const Segments& a, const Segments& b);

// "order_id" and "orderID" both give "orderid".
std::string PlainName(std::string_view name);

// But for spelling and number: "Category" and "categories".
bool IsSameNoun(std::string_view a, std::string_view b);

// The last segment that is not a parameter.
std::string_view NounOf(std::string_view path_template);

// Whether `path` is below `parent`, and not the same.
bool IsBelow(std::string_view path, std::string_view parent);
bool IsAtOrBelow(std::string_view path, std::string_view start);

bool FitsTemplate(std::string_view path, std::string_view path_template);

// The operation that serves a path below the base URL, or null. The most literal one wins.
const openapi::Operation* OperationAt(const openapi::Document& document, std::string_view method,
                                      std::string_view path);

// An operation that no document describes. Parameters that its path lacks go in the query.
openapi::Operation UndocumentedOperation(std::string_view method_and_path, const Json& parameters);

// "/orders/{id}/" and "/orders/{number}" have the same outline, "/orders/{}".
std::string OutlineOf(std::string_view path);
// As IsAtOrBelow, for templates.
bool LeadsThrough(std::string_view path, std::string_view start);
std::vector<std::string> ParametersOf(std::string_view path);
// How many parameters stand in the start that two paths share.
std::size_t SharedParameters(std::string_view a, std::string_view b);
std::string WithoutLastSegment(std::string_view path);

// ":cancel" of "/orders/{id}:cancel"; all of a path that has no parameter.
std::string AfterParameters(std::string_view path);

}  // namespace gtest_mr::internal
