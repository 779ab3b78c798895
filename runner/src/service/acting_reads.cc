#include "service/acting_reads.h"

#include <algorithm>

#include "gtest_mr/support/text.h"
#include "rest/paths.h"
#include "service/words.h"

namespace gtest_mr::internal {
namespace {

// Verbs that seldom name a thing to read.
constexpr std::string_view kActingVerbs =
    "abort accept ack acknowledge activate add approve assign cancel clear close confirm consume "
    "create deactivate decline decrement delete deploy dequeue destroy disable disconnect dismiss "
    "enable end enqueue erase execute expire flush increment invalidate kill launch mark optin "
    "optout pause "
    "pop publish purge reboot rebuild redeem regenerate reindex reject reload remove rename renew "
    "reopen rerun resend reset restart restore resume retry revoke rollback rotate send shutdown "
    "start stop submit subscribe suspend terminate toggle unarchive uninstall unlock unpublish "
    "unsubscribe upgrade wipe";
// As often nouns, so they count only where nothing says that the operation reads.
constexpr std::string_view kNounsOrActingVerbs =
    "archive claim complete import install like lock move refresh release run set sync trigger "
    "update vote";
constexpr std::string_view kReadingVerbs =
    "get list return show find search fetch retrieve read check count download export describe "
    "display view query look lookup calculate compute compare preview render give provide obtain "
    "stream resolve validate verify test ping estimate quote inspect browse enumerate filter "
    "report summarize summarise serve load tell determine indicate identify analyze analyse "
    "watch poll wait follow redirect print expose access discover select see yield contain "
    "represent respond convert evaluate explain suggest detect locate aggregate sum page walk "
    "request produce";
constexpr std::string_view kReadingForms =
    "reading fetching getting retrieving viewing opening requesting";
// A word before one of these at the start of a sentence is a verb, unless it is a small word.
constexpr std::string_view kDeterminers = "the a an all every this your one its any";
constexpr std::string_view kSmallWords =
    "about after and are as at before both but by each either for from if in is just like not "
    "note of on once only or since that this to under unless unlike use using when where whether "
    "while with within without given has have require need support accept take allow";

bool IsVerbAmong(const std::string& word, std::string_view verbs) {
  return IsAmong(word, verbs) || IsAmong(Singular(word), verbs);
}

// Without an opening such as "This endpoint will".
Words PredicateOf(std::string_view sentence) {
  Words words = WordsOf(sentence);
  const auto start = std::ranges::find_if(words, [](const std::string& word) {
    return !IsAmong(word, "this it endpoint operation call calling method request api will also");
  });
  words.erase(words.begin(), start);
  return words;
}

bool StartsWithReadingVerb(std::string_view text) {
  const Words words = PredicateOf(text);
  return !words.empty() && IsVerbAmong(words[0], kReadingVerbs);
}

// "The message is destroyed after it has been read."
bool TellsOfFate(const std::string& sentence) {
  return SaysAny(sentence,
                 "is destroyed|is deleted|is removed|is consumed|is marked|is invalidated|are "
                 "deleted|are removed|are marked") &&
         HasWord(sentence, "after once when upon") &&
         HasWord(sentence, "read fetched retrieved returned reading retrieval");
}

bool TellsOfAct(const std::string& sentence, bool is_first) {
  if (SaysAny(sentence, "not idempotent|not safe")) return true;
  if (IsHedged(sentence)) return false;
  if (SaysAny(sentence, "side effect") || TellsOfFate(sentence)) return true;
  const Words words = PredicateOf(sentence);
  // As in "Fetching the head removes it" and "Each call rotates the key".
  const bool is_about_the_call =
      (!words.empty() && words[0].ends_with("ing") && HasWord(words[0], kReadingForms)) ||
      SaysAny(sentence, "each call|every call|each request|every request");
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    const std::string& verb = words[at];
    // "Returns the next message and removes it."
    const bool starts_clause =
        at == 0 || IsAmong(words[at - 1], "and then also") || is_about_the_call;
    const bool has_object =
        IsAmong(words[at + 1], kDeterminers) || IsAmong(words[at + 1], "it them");
    if (!starts_clause || IsVerbAmong(verb, kReadingVerbs)) continue;
    // Further down, an imperative is advice to the reader: "Add the header ...".
    const bool is_about_it = is_first || Singular(verb) != verb;
    if (IsVerbAmong(verb, kActingVerbs) && is_about_it && (has_object || (at == 0 && is_first)))
      return true;
    if (at == 0 && is_first && has_object && !IsVerbAmong(verb, kSmallWords) &&
        !IsAmong(verb, kDeterminers) && !verb.ends_with("ing"))
      return true;
  }
  return false;
}

// `opens` if its first sentence is all that says what the operation is for.
bool ProseTellsOfAct(const std::string& prose, bool opens) {
  const std::vector<std::string> sentences = SentencesOf(prose);
  return std::ranges::any_of(sentences, [&](const std::string& sentence) {
    return TellsOfAct(sentence, opens && &sentence == sentences.data());
  });
}

// A plural, as in "/starts", is a noun.
bool NamesAct(std::string_view name, bool is_said_to_read) {
  const Words words = WordsOf(name);
  if (words.empty() || is_said_to_read || IsAmong(words[0], kReadingVerbs)) return false;
  return IsAmong(words[0], kActingVerbs) || IsAmong(words.back(), kActingVerbs) ||
         (IsAmong(words[0], kNounsOrActingVerbs) &&
          (words.size() == 1 || Singular(words.back()) == words.back()));
}

bool ChoosesAct(const openapi::Parameter& parameter) {
  return parameter.required && HasOnlyWords(parameter.name, "action op operation command cmd do") &&
         std::ranges::any_of(parameter.schema->values,
                             [](const Json& value) { return NamesAct(value.Text(), false); });
}

}  // namespace

bool SaysItActs(const openapi::Operation& read) {
  if (ProseTellsOfAct(read.summary, /*opens=*/true) ||
      ProseTellsOfAct(read.description, !StartsWithReadingVerb(read.summary)))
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
         (!is_said_to_read && !read.id.empty() && !HasWord(read.id, kReadingVerbs) &&
          NamesAct(read.id, false));
}

bool ParameterActs(std::string_view name, std::string_view description) {
  const Words words = WordsOf(name);
  const bool is_order =
      !words.empty() && IsAmong(words[0], "ack acknowledge consume delete mark purge remove reset");
  return is_order || SaysAny(description, "mark them|mark it|delete them|delete it|side effect");
}

}  // namespace gtest_mr::internal
