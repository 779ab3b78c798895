// Reads names and prose as words. A `list` is words between spaces: "id uuid key".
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

std::string Joined(const Words& words, std::string_view separator);

bool IsAmong(std::string_view word, std::string_view list);

// Whether a word of the text, or its singular, is in the list.
bool HasWord(std::string_view text, std::string_view list);
bool EndsWithWord(std::string_view text, std::string_view list);
bool HasOnlyWords(std::string_view text, std::string_view list);

Words WordsBut(std::string_view text, std::string_view list);
std::string StemBut(std::string_view text, std::string_view list);

// Whether the prose has the name's words in a row, in either number.
bool Mentions(std::string_view prose, std::string_view name);

// The same for any of several phrases: "at least|or more".
bool SaysAny(std::string_view prose, std::string_view phrases);

std::vector<std::string> SentencesOf(std::string_view prose);

// The first one that SaysAny; or empty.
std::string SentenceSaying(std::string_view prose, std::string_view phrases);

// Whether it has a negation, an exception or a doubt, any of which may undo the rest.
bool IsHedged(std::string_view sentence);

// The first one that SaysAny and is not hedged; or empty.
std::string PromiseOf(std::string_view prose, std::string_view phrases);

// The end of a message about an unknown word: the known one that is nearest, or else all of them.
std::string Suggestion(const std::string& word, const Words& known);

// `*` stands for any text, "/" included, and `?` for one byte.
bool FitsGlob(std::string_view text, std::string_view glob);

}  // namespace gtest_mr::internal
