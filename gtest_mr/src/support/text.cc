#include "gtest_mr/support/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

namespace gtest_mr::internal {
namespace {

constexpr std::string_view kBlankBytes = " \t\r\n";

bool IsContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

// U+FDD0 to U+FDEF, and the last two code points of each plane.
bool IsNoncharacter(std::string_view character) {
  if (character >= "\xEF\xB7\x90" && character <= "\xEF\xB7\xAF") return true;
  if (!character.ends_with("\xBF\xBE") && !character.ends_with("\xBF\xBF")) return false;
  return (character[character.size() - 3] & 0xF) == 0xF;
}

// C0 and C1 controls can drive a terminal. XML or HTML forbids most of them, and noncharacters.
bool IsControl(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  if (character.size() == 1)
    return (first < 0x20 && first != '\t' && first != '\n') || first == 0x7F;
  if (first == 0xC2) return static_cast<unsigned char>(character[1]) < 0xA0;
  return IsNoncharacter(character);
}

}  // namespace

std::string_view Trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kBlankBytes);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlankBytes) - first + 1);
}

std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string Lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string Uppercase(std::string_view text) {
  std::string upper(text);
  for (char& letter : upper) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return upper;
}

std::string OnOneLine(std::string_view text) {
  std::string line;
  for (const char byte : Trim(text)) {
    const bool is_blank = kBlankBytes.find(byte) != std::string_view::npos;
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? ' ' : byte;
  }
  return line;
}

void AddParagraph(std::string& text, std::string_view paragraph) {
  text.erase(text.find_last_not_of('\n') + 1);
  text.append("\n\n").append(paragraph);
}

std::vector<std::string_view> SplitAtEach(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find(separator));
    if (!piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return pieces;
}

std::string Grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string Counted(std::uint64_t number, std::string_view noun) {
  return Grouped(number) + " " + std::string(noun) + (number == 1 ? "" : "s");
}

std::string Percent(double share) {
  const double percent = share * 100;
  // Rounding must not turn "nearly all" into "all".
  const int digits = percent >= 99.5 ? 5 : 2;
  std::array<char, 32> buffer{};
  const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), percent,
                                     std::chars_format::general, digits);
  return std::string(buffer.data(), written.ptr) + "%";
}

std::string Hex(std::uint64_t number, int digits) {
  std::string text;
  for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
    text += "0123456789ABCDEF"[(number >> shift) & 0xF];
  }
  return text;
}

std::string SixBitDigits(std::string_view bytes, std::string_view alphabet) {
  std::string digits;
  std::uint32_t bits = 0;
  int held = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<unsigned char>(byte);
    for (held += 8; held >= 6; held -= 6) digits += alphabet[(bits >> (held - 6)) & 63];
  }
  if (held > 0) digits += alphabet[(bits << (6 - held)) & 63];
  return digits;
}

const char* LastingText(std::string_view text) {
  static auto* const texts = new std::set<std::string>;
  return texts->emplace(text).first->c_str();
}

std::string ShellWord(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return word + "'";
}

std::size_t Utf8Length(std::string_view text) {
  if (text.empty()) return 0;
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return 1;
  if (first < 0xC2 || first > 0xF4) return 0;
  const std::size_t length = first < 0xE0 ? 2 : (first < 0xF0 ? 3 : 4);
  if (text.size() < length || !std::ranges::all_of(text.substr(1, length - 1), IsContinuation)) {
    return 0;
  }
  const auto second = static_cast<unsigned char>(text[1]);
  const bool overlong = (first == 0xE0 && second < 0xA0) || (first == 0xF0 && second < 0x90);
  const bool no_character = (first == 0xED && second > 0x9F) || (first == 0xF4 && second > 0x8F);
  return overlong || no_character ? 0 : length;
}

void AppendUtf8(char32_t code_point, std::string& text) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  const int continuations = code_point < 0x800 ? 1 : (code_point < 0x10000 ? 2 : 3);
  text += static_cast<char>((0xFF80U >> continuations) | (code_point >> (6 * continuations)));
  for (int shift = 6 * (continuations - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80U | ((code_point >> shift) & 0x3FU));
  }
}

std::optional<char32_t> FromSurrogates(char32_t high, char32_t low) {
  if (high >> 10 != 0xD800 >> 10 || low >> 10 != 0xDC00 >> 10) return std::nullopt;
  return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

std::string Legible(std::string_view text) {
  std::string legible;
  while (!text.empty()) {
    const std::size_t length = Utf8Length(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
    if (length == 0 || IsControl(character)) {
      for (const char byte : character) legible += "\\x" + Hex(static_cast<unsigned char>(byte), 2);
    } else {
      legible += character;
    }
    text.remove_prefix(character.size());
  }
  return legible;
}

std::string Shortened(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string(text);
  std::size_t kept = limit;
  while (kept > 0 && limit - kept < 3 && IsContinuation(text[kept])) --kept;
  return std::string(text.substr(0, kept)) + "... (" + Counted(text.size() - kept, "more byte") +
         " cut)";
}

}  // namespace gtest_mr::internal
