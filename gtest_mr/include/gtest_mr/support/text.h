// Small text helpers. None depends on the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gtest_mr::internal {

// In ASCII.
constexpr bool IsLetter(char byte) { return (byte | ' ') >= 'a' && (byte | ' ') <= 'z'; }
constexpr bool IsDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool IsLetterOrDigit(char byte) { return IsLetter(byte) || IsDigit(byte); }

std::string_view Trim(std::string_view text);
std::string Lowercase(std::string_view text);
std::string Uppercase(std::string_view text);

// With `to` for each `from`, which must not be empty. What it puts in is not searched again.
std::string Replaced(std::string text, std::string_view from, std::string_view to);

// Trimmed, with one space for each run of blanks and line ends.
std::string OnOneLine(std::string_view text);

// Appends it after exactly one empty line.
void AddParagraph(std::string& text, std::string_view paragraph);

// The parts between separators, without the empty ones.
std::vector<std::string_view> SplitAtEach(std::string_view text, char separator);

// 12345 as "12,345".
std::string Grouped(std::uint64_t number);

// "1 case", "1,000 cases".
std::string Counted(std::uint64_t number, std::string_view noun);

// 0.123 as "12%", 0.0012 as "0.12%".
std::string Percent(double share);

std::string Hex(std::uint64_t number, int digits);

// Base 64 in the given alphabet, without padding.
std::string SixBitDigits(std::string_view bytes, std::string_view alphabet);

// A copy that is never freed, and is made once for each text.
const char* LastingText(std::string_view text);

// One word to a POSIX shell.
std::string ShellWord(std::string_view text);

// The length of the well-formed UTF-8 character that starts the text, or 0.
std::size_t Utf8Length(std::string_view text);
void AppendUtf8(char32_t code_point, std::string& text);

// The character that two units of UTF-16 make, if they are a surrogate pair.
std::optional<char32_t> FromSurrogates(char32_t high, char32_t low);

// The text with control bytes (but tab and newline) and malformed UTF-8 written as \xNN.
std::string Legible(std::string_view text);

// At most `limit` bytes of the text, cut between characters, and a note of what was cut.
std::string Shortened(std::string_view text, std::size_t limit);

}  // namespace gtest_mr::internal
