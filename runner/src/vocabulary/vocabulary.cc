#include "vocabulary/vocabulary.h"

#include <algorithm>

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

bool IsListed(const std::string& word, Term term) {
  if (IsAmong(word, term)) return true;
  const std::string singular = Singular(word);
  return singular != word && IsAmong(singular, term);
}

// A quick look, which spares most phrases from being taken apart: a stem starts as its word does.
bool MayHave(const Words& stems, std::string_view phrase) {
  const std::string_view start = Trim(phrase);
  if (start.size() < 2 || !IsLetterOrDigit(start[0])) return true;
  const auto is_same = [](char small, char any) { return small == (any | ' '); };
  return std::ranges::any_of(stems, [&](const std::string& stem) {
    return is_same(stem[0], start[0]) && (stem.size() == 1 || is_same(stem[1], start[1]));
  });
}

}  // namespace

Words EntriesOf(Term term) {
  const std::vector<std::string_view> entries = SplitAtEach(term.entries, ' ');
  return {entries.begin(), entries.end()};
}

bool HasWord(std::string_view text, Term term) {
  return std::ranges::any_of(WordsOf(text),
                             [&](const std::string& word) { return IsListed(word, term); });
}

bool EndsWithWord(std::string_view text, Term term) {
  const Words words = WordsOf(text);
  return !words.empty() && IsListed(words.back(), term);
}

bool HasOnlyWords(std::string_view text, Term term) {
  return HasWord(text, term) && WordsBut(text, term).empty();
}

Words WordsBut(std::string_view text, Term term) {
  Words words = WordsOf(text);
  std::erase_if(words, [&](const std::string& word) { return IsListed(word, term); });
  return words;
}

std::string StemBut(std::string_view text, Term term) { return StemOf(TextBut(text, term)); }

std::string Translated(const std::string& word, Term pairs) {
  for (const std::string_view pair : SplitAtEach(pairs.entries, ' ')) {
    const std::size_t sign = pair.rfind('=');
    if (pair.substr(0, sign) == word) return std::string(pair.substr(sign + 1));
  }
  return word;
}

Words WordsWithSymbols(std::string text, Term pairs) {
  for (const std::string& pair : EntriesOf(pairs)) {
    std::string symbol = pair.substr(0, pair.rfind('='));
    std::ranges::replace(symbol, '_', ' ');
    for (std::size_t at = 0; (at = text.find(symbol, at)) != std::string::npos;)
      text.replace(at, symbol.size(), " " + pair.substr(symbol.size() + 1) + " ");
  }
  return WordsOf(text);
}

bool HasPart(std::string_view text, Term parts) {
  const std::string small = Lowercase(text);
  return std::ranges::any_of(SplitAtEach(parts.entries, ' '), [&](std::string_view part) {
    return small.find(part) != std::string::npos;
  });
}

bool OpensWith(std::string_view text, Term phrases) {
  const std::string small = Lowercase(text);
  return std::ranges::any_of(SplitAtEach(phrases.entries, '|'), [&](std::string_view phrase) {
    return small.starts_with(Trim(phrase));
  });
}

bool SaysAny(std::string_view prose, Term phrases) {
  const Words words = WordStems(prose);
  return !words.empty() &&
         std::ranges::any_of(SplitAtEach(phrases.entries, '|'), [&](std::string_view phrase) {
           return MayHave(words, phrase) && !std::ranges::search(words, WordStems(phrase)).empty();
         });
}

std::string SentenceSaying(std::string_view prose, Term phrases) {
  return SentenceIf(prose, [&](const std::string& each) { return SaysAny(each, phrases); });
}

bool IsHedged(std::string_view sentence) {
  const Words words = WordsOf(sentence);
  for (std::size_t at = 0; at < words.size(); ++at) {
    // "What is not sent" names a case, and denies nothing.
    const bool names_a_case =
        at + 1 < words.size() && IsAmong(words[at + 1], term::kSendingParticiples);
    if (IsAmong(words[at], term::kHedges) && !names_a_case) return true;
  }
  return false;
}

std::string PromiseOf(std::string_view prose, Term phrases) {
  return SentenceIf(
      prose, [&](const std::string& each) { return SaysAny(each, phrases) && !IsHedged(each); });
}

}  // namespace gtest_mr::internal
