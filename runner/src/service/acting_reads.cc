#include "service/acting_reads.h"

#include <algorithm>

#include "gtest_mr/support/text.h"
#include "service/paths.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

bool IsVerbAmong(const std::string& word, Term verbs) {
  return IsAmong(word, verbs) || IsAmong(Singular(word), verbs);
}

// Without an opening such as "This endpoint will".
Words PredicateOf(std::string_view sentence) {
  Words words = WordsOf(sentence);
  const auto start = std::ranges::find_if(
      words, [](const std::string& word) { return !IsAmong(word, term::kSentenceOpenings); });
  words.erase(words.begin(), start);
  return words;
}

bool StartsWithReadingVerb(std::string_view text) {
  const Words words = PredicateOf(text);
  return !words.empty() && IsVerbAmong(words[0], term::kReadingVerbs);
}

// "The message is destroyed after it has been read."
bool TellsOfFate(const std::string& sentence) {
  return SaysAny(sentence, term::kFateOfWhatIsRead) && HasWord(sentence, term::kAfterwards) &&
         HasWord(sentence, term::kHavingRead);
}

bool TellsOfAct(const std::string& sentence, bool is_first, bool is_paged) {
  if (SaysAny(sentence, term::kNotSafe)) return true;
  if (IsHedged(sentence)) return false;
  if (SaysAny(sentence, term::kSideEffect) || TellsOfFate(sentence)) return true;
  const Words words = PredicateOf(sentence);
  // As in "Fetching the head removes it" and "Each call rotates the key".
  const bool is_about_the_call =
      (!words.empty() && words[0].ends_with("ing") && HasWord(words[0], term::kReadingForms)) ||
      SaysAny(sentence, term::kEachCall);
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    const std::string& verb = words[at];
    // "Returns the next message and removes it."
    const bool starts_clause =
        at == 0 || IsAmong(words[at - 1], term::kClauseJoints) || is_about_the_call;
    const bool has_object =
        IsAmong(words[at + 1], term::kDeterminers) || IsAmong(words[at + 1], term::kObjectPronouns);
    if (!starts_clause || IsVerbAmong(verb, term::kReadingVerbs)) continue;
    // Further down, an imperative is advice to the reader: "Add the header ...".
    const bool is_about_it = is_first || Singular(verb) != verb;
    if (IsVerbAmong(verb, term::kActingVerbs) && is_about_it &&
        (has_object || (at == 0 && is_first)))
      return true;
    // On a list, an unknown verb is most likely from a comment in the code: "Build a map once".
    if (at == 0 && is_first && has_object && !is_paged && !IsVerbAmong(verb, term::kSmallWords) &&
        !IsAmong(verb, term::kDeterminers) && !verb.ends_with("ing"))
      return true;
  }
  return false;
}

// `opens` if its first sentence is all that says what the operation is for.
bool ProseTellsOfAct(const std::string& prose, bool opens, bool is_paged) {
  const std::vector<std::string> sentences = SentencesOf(prose);
  return std::ranges::any_of(sentences, [&](const std::string& sentence) {
    return TellsOfAct(sentence, opens && &sentence == sentences.data(), is_paged);
  });
}

// A plural, as in "/starts", is a noun.
bool NamesAct(std::string_view name, bool is_said_to_read) {
  const Words words = WordsOf(name);
  if (words.empty() || is_said_to_read || IsAmong(words[0], term::kReadingVerbs)) return false;
  return IsAmong(words[0], term::kActingVerbs) || IsAmong(words.back(), term::kActingVerbs) ||
         (IsAmong(words[0], term::kNounsOrActingVerbs) &&
          (words.size() == 1 || Singular(words.back()) == words.back()));
}

// What uses up the items that it gives has no second page.
bool ChoosesPage(const openapi::Parameter& parameter) {
  const std::string name = Joined(WordsOf(parameter.name), "");
  return IsAmong(name, term::kPageNumberParameters) || IsAmong(name, term::kOffsetParameters);
}

bool ChoosesAct(const openapi::Parameter& parameter) {
  return parameter.required && HasOnlyWords(parameter.name, term::kCommandParameters) &&
         std::ranges::any_of(parameter.schema->values,
                             [](const Json& value) { return NamesAct(value.Text(), false); });
}

}  // namespace

bool SaysItActs(const openapi::Operation& read) {
  const bool is_paged = std::ranges::any_of(read.parameters, ChoosesPage);
  if (ProseTellsOfAct(read.summary, /*opens=*/true, is_paged) ||
      ProseTellsOfAct(read.description, !StartsWithReadingVerb(read.summary), is_paged))
    return true;
  if (std::ranges::any_of(read.parameters, ChoosesAct)) return true;
  const bool is_said_to_read =
      StartsWithReadingVerb(read.summary) || StartsWithReadingVerb(read.description);
  // "/jobs/{id}:cancel" ends in "cancel", and "/jobs/{id}" in nothing.
  const Segments segments = SegmentsOf(read.path);
  const std::string_view last = segments.empty() ? "" : segments.back();
  const openapi::Response* const success = read.SuccessResponse();
  const bool says_done = success != nullptr && IsAmong(success->status, "201 202");
  // A generated id repeats the method, so it does not outweigh the path.
  return NamesAct(last.substr(last.rfind('}') + 1), is_said_to_read) ||
         (says_done && !is_said_to_read) ||
         (!is_said_to_read && !read.id.empty() && !HasWord(read.id, term::kReadingVerbs) &&
          NamesAct(read.id, false));
}

bool ParameterActs(std::string_view name, std::string_view description) {
  const Words words = WordsOf(name);
  const bool is_order = !words.empty() && IsAmong(words[0], term::kActingParameters);
  return is_order || SaysAny(description, term::kParameterActs);
}

}  // namespace gtest_mr::internal
