// Compares the paths of a document, and takes them apart.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gtest_mr::internal::explore {

// "/orders/{id}/" and "/orders/{number}" have the same outline, "/orders/{}".
std::string OutlineOf(std::string_view path);
bool LeadsThrough(std::string_view path, std::string_view start);
std::vector<std::string> ParametersOf(std::string_view path);
// How many parameters stand in the start that two paths share.
std::size_t SharedParameters(std::string_view a, std::string_view b);
std::string WithoutLastSegment(std::string_view path);

// ":cancel" of "/orders/{id}:cancel"; all of a path that has no parameter.
std::string AfterParameters(std::string_view path);

}  // namespace gtest_mr::internal::explore
