// Takes names and prose apart into words and sentences, whatever they mean.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gtest_mr::internal {

using Words = std::vector<std::string>;

// In lower case: "minPrice", "min_price" and "Min price." all give {"min", "price"}.
Words WordsOf(std::string_view text);

// Empty if the text has no word.
std::string FirstWordOf(std::string_view text);
std::string LastWordOf(std::string_view text);

std::string Singular(std::string word);
inline bool IsPlural(std::string_view word) { return Singular(std::string(word)) != word; }

// The same for every spelling and number of a name: "couponCodes" and "coupon_code".
std::string StemOf(std::string_view name);
Words WordStems(std::string_view text);

std::string Joined(const Words& words, std::string_view separator);
// The words from one place up to another, with spaces between them.
std::string TextOf(const Words& words, std::size_t from, std::size_t to);
// Each of the first with each of the second, and a space between the two.
Words Paired(const Words& firsts, const Words& seconds);

// `list` is words between spaces: "PUT PATCH".
bool IsAmong(std::string_view word, std::string_view list);

// Whether the prose has the name's words in a row, in either number.
bool Mentions(std::string_view prose, std::string_view name);
// All names of up to that many words that it mentions, each as its stems between spaces.
Words MentionsIn(std::string_view prose, std::size_t most_words);

std::vector<std::string> SentencesOf(std::string_view prose);

// The end of a message about an unknown word: the known one that is nearest, or else all of them.
std::string Suggestion(const std::string& word, const Words& known);

// `*` stands for any text, "/" included, and `?` for one byte.
bool FitsGlob(std::string_view text, std::string_view glob);

}  // namespace gtest_mr::internal
