#include "explore/analyst/prose.h"

#include "explore/domain/values.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

struct Token {
  std::string text;
  bool is_quoted = false;
  char next = ' ';  // the byte that follows it

  bool Is(Term list) const { return !is_quoted && IsAmong(Lowercase(text), list); }
};

std::string WithPlainQuotes(std::string text) {
  return Replaced(Replaced(std::move(text), "\xE2\x80\x9C", "\""), "\xE2\x80\x9D", "\"");
}

std::vector<Token> TokensOf(std::string_view text) {
  const std::string prose = WithPlainQuotes(std::string(text));
  constexpr std::string_view kQuotes = "\"'`";
  std::vector<Token> tokens;
  for (const std::string_view line : SplitAtEach(prose, '\n')) {
    for (std::string_view word : SplitAtEach(line, ' ')) {
      while (!word.empty() && (word[0] == '(' || word[0] == '*')) word.remove_prefix(1);
      Token token;
      while (!word.empty() && std::string_view(".,;:)*").find(word.back()) != std::string::npos) {
        token.next = word.back();
        word.remove_suffix(1);
      }
      token.is_quoted = word.size() > 2 && word.front() == word.back() &&
                        kQuotes.find(word.front()) != std::string::npos;
      token.text = token.is_quoted ? word.substr(1, word.size() - 2) : word;
      // One pair of backticks may stand around a whole list.
      std::erase(token.text, '`');
      if (!token.text.empty()) tokens.push_back(std::move(token));
    }
  }
  return tokens;
}

// Words with commas between them, and "or" or "and" before the last.
Words EnumerationAt(const std::vector<Token>& tokens, std::size_t at) {
  Words words;
  for (; at < tokens.size(); ++at) {
    if (tokens[at].Is(term::kConjunctions)) continue;
    words.push_back(tokens[at].text);
    const bool is_joined = at + 1 < tokens.size() && tokens[at + 1].Is(term::kConjunctions);
    if (tokens[at].next == ',' || (is_joined && tokens[at].next == ' ')) continue;
    const bool ends_cleanly = tokens[at].next != ' ' || at + 1 == tokens.size();
    return ends_cleanly ? words : Words();
  }
  return words;
}

std::optional<Json> ValueFrom(const Token& token, const Schema& schema,
                              const std::vector<Json>& values) {
  const std::optional<Json> literal = Json::TryParse(Lowercase(token.text));
  if (schema.Is(Schema::kBoolean)) return literal && literal->IsBool() ? literal : std::nullopt;
  if (schema.Is(Schema::kNumber)) return literal && literal->IsNumber() ? literal : std::nullopt;
  const bool is_value = values.empty() ? token.is_quoted : IsIn(Json(token.text), values);
  return schema.Is(Schema::kString) && is_value ? std::optional(Json(token.text)) : std::nullopt;
}

}  // namespace

std::vector<Json> ValuesIn(std::string_view description) {
  if (SaysAny(description, term::kForExample)) return {};
  const std::vector<Token> tokens = TokensOf(description);
  Words words;
  for (const Token& token : tokens) {
    if (token.is_quoted) AddOnce(words, token.text);
  }
  if (!SaysAny(description, term::kOffersValues)) words.clear();
  for (std::size_t at = 1; at < tokens.size() && words.size() < 2; ++at) {
    const Token& before = tokens[at - 1];
    const bool is_one_of = before.Is(term::kOf) && at > 1 && tokens[at - 2].Is(term::kOneOf);
    if (is_one_of || before.Is(term::kValueListOpenings) || before.next == ':')
      words = EnumerationAt(tokens, at);
  }
  if (words.size() < 2) return {};
  return {words.begin(), words.end()};
}

std::vector<Json> ValuesNamedIn(std::string_view prose, std::vector<Json> values) {
  std::erase_if(values, [&](const Json& value) { return !Mentions(prose, value.Text()); });
  return values;
}

std::optional<Json> DefaultIn(std::string_view description, const Schema& schema,
                              const std::vector<Json>& values) {
  const std::vector<Token> tokens = TokensOf(description);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].Is(term::kDefault)) continue;
    if (tokens[at].next == ')' && at > 0) return ValueFrom(tokens[at - 1], schema, values);
    std::size_t value = at + 1;
    while (value < tokens.size() && tokens[value].Is(term::kDefaultFillers)) ++value;
    if (value == tokens.size()) continue;
    // "Defaults to true for admins" is no plain default.
    const bool has_condition = tokens[value].next == ' ' && value + 1 < tokens.size() &&
                               tokens[value + 1].Is(term::kDefaultConditions);
    if (has_condition) return std::nullopt;
    if (std::optional<Json> found = ValueFrom(tokens[value], schema, values)) return found;
  }
  return std::nullopt;
}

std::optional<std::int64_t> MaximumIn(std::string_view description) {
  const Words words = WordsOf(description);
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::optional<Json> number = Json::TryParse(words[at]);
    if (!number || !number->IsInt()) continue;
    const bool follows = IsAmong(words[at - 1], term::kMaximum) ||
                         (at > 1 && IsAmong(words[at - 2], term::kMaximumOf));
    if (follows) return number->AsInt();
  }
  return std::nullopt;
}

std::optional<std::int64_t> FirstIndexIn(std::string_view prose) {
  for (const std::string& sentence : SentencesOf(prose)) {
    const Words words = WordsOf(sentence);
    for (std::size_t at = 0; at < words.size(); ++at) {
      if (!IsAmong(words[at], term::kZeroOrOne)) continue;
      const auto back = [&](std::size_t steps) { return at < steps ? "" : words[at - steps]; };
      const bool is_origin =
          (at + 1 < words.size() && IsAmong(words[at + 1], term::kBased)) ||
          (IsAmong(back(1), term::kOriginPrepositions) && HasWord(back(2), term::kCountingVerbs)) ||
          (IsAmong(back(1), term::kFirstIs) && at + 1 == words.size() &&
           HasWord(sentence, term::kFirst) && !HasWord(sentence, term::kNotFirstIndex));
      if (is_origin) return IsAmong(words[at], term::kOne) ? 1 : 0;
    }
  }
  return std::nullopt;
}

bool DescribesId(std::string_view description) {
  return HasWord(description, term::kId) && !HasWord(description, term::kSaysUserName);
}

std::string SpellingIn(std::string_view prose, const std::string& name) {
  if (prose.find(name) != std::string_view::npos) return name;
  const std::string snake = Joined(WordsOf(name), "_");
  return prose.find(snake) != std::string_view::npos ? snake : name;
}

std::vector<Json> CodesIn(std::string_view description) {
  std::vector<Json> codes;
  for (const Token& token : TokensOf(description)) {
    const bool is_code =
        token.text.size() > 3 && IsLetter(token.text[0]) && token.text == Uppercase(token.text);
    if (is_code) codes.emplace_back(token.text);
  }
  return codes;
}

}  // namespace gtest_mr::internal::explore
