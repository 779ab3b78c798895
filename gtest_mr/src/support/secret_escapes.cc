#include "support/secret_escapes.h"

#include <array>
#include <utility>

#include "gtest_mr/support/number_from.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

// An escape at the start of a text.
struct Escape {
  std::size_t length;
  std::string meaning;
};

Escape CharacterEscape(std::size_t length, char32_t character) {
  Escape escape{length, ""};
  AppendUtf8(character, escape.meaning);
  return escape;
}

std::optional<unsigned> HexAfter(std::string_view start, std::size_t digits,
                                 std::string_view text) {
  if (!text.starts_with(start) || text.size() < start.size() + digits) return std::nullopt;
  return NumberFrom<unsigned>(text.substr(start.size(), digits), 16);
}

std::optional<Escape> JsonEscapeAt(std::string_view text) {
  constexpr std::size_t kUnitBytes = 6;
  if (const std::optional<unsigned> unit = HexAfter("\\u", 4, text)) {
    const std::optional<char32_t> pair =
        FromSurrogates(*unit, HexAfter("\\u", 4, text.substr(kUnitBytes)).value_or(0));
    return pair ? CharacterEscape(2 * kUnitBytes, *pair) : CharacterEscape(kUnitBytes, *unit);
  }
  const std::size_t named =
      text.size() < 2 ? std::string_view::npos : std::string_view("\"'\\/bfnrt").find(text[1]);
  if (named == std::string_view::npos) return std::nullopt;
  return Escape{2, {"\"'\\/\b\f\n\r\t"[named]}};
}

std::optional<Escape> HtmlEscapeAt(std::string_view text) {
  constexpr std::size_t kLongestEntity = 10;
  constexpr unsigned kLastCharacter = 0x10FFFF;
  constexpr std::array<std::pair<std::string_view, char>, 5> kEntities = {
      {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}}};
  for (const auto& [entity, meaning] : kEntities) {
    if (text.starts_with(entity)) return Escape{entity.size(), {meaning}};
  }
  const std::size_t end = text.substr(0, kLongestEntity).find(';');
  if (!text.starts_with("&#") || end == std::string_view::npos) return std::nullopt;
  const bool is_hex = text[2] == 'x' || text[2] == 'X';
  const auto character =
      NumberFrom<unsigned>(text.substr(0, end).substr(is_hex ? 3 : 2), is_hex ? 16 : 10);
  if (!character || *character > kLastCharacter) return std::nullopt;
  return CharacterEscape(end + 1, *character);
}

std::optional<Escape> UrlEscapeAt(std::string_view text) {
  const std::optional<unsigned> byte = HexAfter("%", 2, text);
  if (!byte) return std::nullopt;
  return Escape{3, {static_cast<char>(*byte)}};
}

}  // namespace

std::optional<Unescaped> Unescape(std::string_view text, Escapes kind) {
  const auto [lead, escape_at] = kind == Escapes::kJson   ? std::pair('\\', &JsonEscapeAt)
                                 : kind == Escapes::kHtml ? std::pair('&', &HtmlEscapeAt)
                                                          : std::pair('%', &UrlEscapeAt);
  Unescaped plain;
  std::size_t done = 0;
  const auto copy_up_to = [&](std::size_t end) {
    plain.text += text.substr(done, end - done);
    for (; done < end; ++done) plain.origins.push_back(done);
  };
  for (std::size_t at = 0; (at = text.find(lead, at)) != std::string_view::npos;) {
    const std::optional<Escape> escape = escape_at(text.substr(at));
    if (!escape) {
      ++at;
      continue;
    }
    copy_up_to(at);
    plain.text += escape->meaning;
    plain.origins.resize(plain.text.size(), at);
    done = at += escape->length;
  }
  if (done == 0) return std::nullopt;
  copy_up_to(text.size());
  plain.origins.push_back(text.size());
  return plain;
}

}  // namespace gtest_mr::internal
