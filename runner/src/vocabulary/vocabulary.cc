#include "vocabulary/vocabulary.h"

#include <algorithm>

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

bool IsListed(const std::string& word, Term term) {
  return IsAmong(word, term) || IsAmong(Singular(word), term);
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

std::string StemBut(std::string_view text, Term term) {
  return StemOf(Joined(WordsBut(text, term), " "));
}

bool SaysAny(std::string_view prose, Term phrases) {
  const Words words = WordStems(prose);
  return !words.empty() &&
         std::ranges::any_of(SplitAtEach(phrases.entries, '|'), [&](std::string_view phrase) {
           return !std::ranges::search(words, WordStems(phrase)).empty();
         });
}

std::string SentenceSaying(std::string_view prose, Term phrases) {
  for (const std::string& sentence : SentencesOf(prose)) {
    if (SaysAny(sentence, phrases)) return sentence;
  }
  return "";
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
  for (const std::string& sentence : SentencesOf(prose)) {
    if (SaysAny(sentence, phrases) && !IsHedged(sentence)) return sentence;
  }
  return "";
}

}  // namespace gtest_mr::internal
