// Looks for the terms of vocabulary.txt in names and prose. Of the explorer's folders, only the
// analyst includes this.
#pragma once

#include <string>
#include <string_view>

#include "vocabulary/words.h"

namespace gtest_mr::internal {

struct Term {
  std::string_view entries;
};

namespace term {
#include "vocabulary/terms.inc"
}  // namespace term

// A term with more words, such as the document's own noun for its users.
class Terms {
 public:
  Terms(Term term, std::string_view more)
      : entries_(std::string(term.entries) + " " + std::string(more)) {}
  operator Term() const { return {entries_}; }  // NOLINT(google-explicit-constructor)

 private:
  std::string entries_;
};
inline Terms operator+(Term term, std::string_view more) { return {term, more}; }
inline Terms operator+(Term term, Term more) { return {term, more.entries}; }

// In the order of the file, which for some terms is one of preference.
Words EntriesOf(Term term);

inline bool IsAmong(std::string_view word, Term term) { return IsAmong(word, term.entries); }
// Whether a word of the text, or its singular, is an entry.
bool HasWord(std::string_view text, Term term);
bool EndsWithWord(std::string_view text, Term term);
bool HasOnlyWords(std::string_view text, Term term);
Words WordsBut(std::string_view text, Term term);
inline std::string TextBut(std::string_view text, Term term) {
  return Joined(WordsBut(text, term), " ");
}
std::string StemBut(std::string_view text, Term term);

// These take a term whose entries are pairs, such as pay=paid. A word that it lacks stays.
std::string Translated(const std::string& word, Term pairs);
// As WordsOf, with a word in place of each symbol. `_` in a symbol stands for a space.
Words WordsWithSymbols(std::string text, Term pairs);

// These compare letters and punctuation, and not words.
bool HasPart(std::string_view text, Term parts);
bool OpensWith(std::string_view text, Term phrases);

// The first sentence that passes the test; or empty.
template <typename Test>
std::string SentenceIf(std::string_view prose, Test test) {
  for (const std::string& sentence : SentencesOf(prose)) {
    if (test(sentence)) return sentence;
  }
  return "";
}

// Whether the prose mentions one of the phrases.
bool SaysAny(std::string_view prose, Term phrases);
// The first sentence that does; or empty.
std::string SentenceSaying(std::string_view prose, Term phrases);
// Whether it has a negation, an exception or a doubt, any of which may undo the rest.
bool IsHedged(std::string_view sentence);
// The first sentence that has one of the phrases and is not hedged; or empty.
std::string PromiseOf(std::string_view prose, Term phrases);

}  // namespace gtest_mr::internal
