#include "vocabulary/words.h"

#include <fnmatch.h>

#include <algorithm>

#include "gtest_mr/support/spelling.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

bool IsCapital(char byte) { return byte >= 'A' && byte <= 'Z'; }
bool IsSmall(char byte) { return byte >= 'a' && byte <= 'z'; }

bool StartsWord(std::string_view text, std::size_t at) {
  if (at == 0 || !IsCapital(text[at])) return false;
  if (!IsCapital(text[at - 1])) return true;
  // "URLPath" is two words, and "IDs" one.
  const std::string_view rest = text.substr(at + 1);
  return !rest.empty() && IsSmall(rest[0]) &&
         (rest[0] != 's' || (rest.size() > 1 && IsSmall(rest[1])));
}

// "cache" and "caches", "movie" and "movies" must meet, whatever Singular makes of them.
std::string WordStem(std::string word) {
  std::string stem = Singular(std::move(word));
  if (stem.size() > 3 && stem.ends_with("ie")) stem.replace(stem.size() - 2, 2, "y");
  if (stem.size() > 4 && stem.ends_with("che")) stem.pop_back();
  return stem;
}

}  // namespace

Words WordsOf(std::string_view text) {
  Words words;
  bool in_word = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (!IsLetterOrDigit(byte)) {
      in_word = false;
      continue;
    }
    if (!in_word || StartsWord(text, at)) words.emplace_back();
    words.back() += IsCapital(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
    in_word = true;
  }
  return words;
}

std::string FirstWordOf(std::string_view text) {
  const Words words = WordsOf(text);
  return words.empty() ? "" : words.front();
}

std::string LastWordOf(std::string_view text) {
  const Words words = WordsOf(text);
  return words.empty() ? "" : words.back();
}

std::string Singular(std::string word) {
  const auto ends = [&](std::string_view ending) { return word.ends_with(ending); };
  if (word == "people") return "person";
  if (word == "children") return "child";
  if (word == "indices") return "index";
  if (word == "alias" || word == "aliases") return "alias";
  if (word.size() < 3 || !ends("s") || ends("ss") || ends("tus") || ends("is")) return word;
  if (word.size() > 4 && ends("ies")) return word.replace(word.size() - 3, 3, "y");
  if (ends("elves")) return word.replace(word.size() - 3, 3, "f");
  const bool has_es = ends("sses") || ends("xes") || ends("ches") || ends("shes") || ends("tuses");
  word.resize(word.size() - (has_es ? 2 : 1));
  return word;
}

Words WordStems(std::string_view text) {
  Words words = WordsOf(text);
  for (std::string& word : words) word = WordStem(std::move(word));
  return words;
}

std::string StemOf(std::string_view name) { return Joined(WordStems(name), ""); }

std::string Joined(const Words& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

std::string TextOf(const Words& words, std::size_t from, std::size_t to) {
  std::string text;
  for (std::size_t at = from; at < to; ++at) text.append(at == from ? "" : " ").append(words[at]);
  return text;
}

Words Paired(const Words& firsts, const Words& seconds) {
  Words pairs;
  for (const std::string& first : firsts) {
    for (const std::string& second : seconds) pairs.push_back(Joined({first, second}, " "));
  }
  return pairs;
}

bool IsAmong(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos;
       at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool Mentions(std::string_view prose, std::string_view name) {
  const Words words = WordStems(prose);
  const Words run = WordStems(name);
  return !run.empty() && !std::ranges::search(words, run).empty();
}

Words MentionsIn(std::string_view prose, std::size_t most_words) {
  const Words stems = WordStems(prose);
  Words names;
  for (std::size_t from = 0; from < stems.size(); ++from) {
    for (std::size_t to = from + 1; to <= std::min(from + most_words, stems.size()); ++to)
      names.push_back(TextOf(stems, from, to));
  }
  return names;
}

std::vector<std::string> SentencesOf(std::string_view prose) {
  std::vector<std::string> sentences;
  std::string sentence;
  for (std::size_t at = 0; at <= prose.size(); ++at) {
    const std::string_view rest = prose.substr(at);
    // A line break alone only wraps the text; a blank line or a bullet starts anew.
    const bool ends = rest.empty() || rest.starts_with(". ") || rest.starts_with(".\n") ||
                      rest.starts_with("; ") || rest.starts_with("\n\n") ||
                      rest.starts_with("\n- ") || rest.starts_with("\n* ");
    if (!ends) {
      sentence += rest[0] == '\n' ? ' ' : rest[0];
      continue;
    }
    if (!Trim(sentence).empty()) sentences.emplace_back(Trim(sentence));
    sentence.clear();
  }
  return sentences;
}

std::string Suggestion(const std::string& word, const Words& known) {
  const std::optional<std::string> nearest = NearestSpelling(word, known);
  return nearest ? "; did you mean \"" + *nearest + "\"?" : "; there are: " + Joined(known, ", ");
}

bool FitsGlob(std::string_view text, std::string_view glob) {
  return fnmatch(std::string(glob).c_str(), std::string(text).c_str(), FNM_NOESCAPE) == 0;
}

}  // namespace gtest_mr::internal
