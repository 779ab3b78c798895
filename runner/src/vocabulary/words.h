// Takes names and prose apart into words and sentences, whatever they mean.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gtest_mr::internal {

using Words = std::vector<std::string>;

// In lower case: "minPrice", "min_price" and "Min price." all give {"min", "price"}.
Words WordsOf(std::string_view text);

std::string Singular(std::string word);

// The same for every spelling and number of a name: "couponCodes" and "coupon_code".
std::string StemOf(std::string_view name);
Words WordStems(std::string_view text);

std::string Joined(const Words& words, std::string_view separator);

// `list` is words between spaces: "PUT PATCH".
bool IsAmong(std::string_view word, std::string_view list);

// Whether the prose has the name's words in a row, in either number.
bool Mentions(std::string_view prose, std::string_view name);

std::vector<std::string> SentencesOf(std::string_view prose);

// The end of a message about an unknown word: the known one that is nearest, or else all of them.
std::string Suggestion(const std::string& word, const Words& known);

// `*` stands for any text, "/" included, and `?` for one byte.
bool FitsGlob(std::string_view text, std::string_view glob);

}  // namespace gtest_mr::internal
