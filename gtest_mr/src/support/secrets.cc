#include "gtest_mr/support/secrets.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "gtest_mr/support/number_from.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr::internal {
namespace {

struct Registry {
  std::mutex mutex;
  std::map<std::string, std::string, std::less<>> variables;  // by secret
};

// Never destroyed: reports are written while the program exits.
Registry& TheRegistry() {
  static auto* const registry = new Registry;
  return *registry;
}

std::atomic<bool> has_secrets = false;

struct Occurrence {
  std::size_t begin;
  std::size_t end;
  const std::string* variable;
};

bool IsWordAt(std::string_view text, std::size_t at) {
  if (at >= text.size()) return false;
  return text[at] == '_' || IsLetterOrDigit(text[at]);
}

// Removes a leading \uXXXX, and gives its value.
std::optional<char32_t> TakeEscapedUnit(std::string_view& text) {
  constexpr std::size_t kHexDigits = 4;
  // Printing the text as a string doubles its backslashes.
  const std::string_view start = text.starts_with("\\\\") ? "\\\\u" : "\\u";
  if (!text.starts_with(start) || text.size() < start.size() + kHexDigits) return std::nullopt;
  const auto unit = NumberFrom<unsigned>(text.substr(start.size(), kHexDigits), 16);
  if (unit) text.remove_prefix(start.size() + kHexDigits);
  return unit;
}

// The same, but takes both halves of a surrogate pair.
std::optional<char32_t> TakeEscapedCharacter(std::string_view& text) {
  const std::optional<char32_t> first = TakeEscapedUnit(text);
  if (!first) return std::nullopt;
  std::string_view rest = text;
  const std::optional<char32_t> pair = FromSurrogates(*first, TakeEscapedUnit(rest).value_or(0));
  if (pair) text = rest;
  return pair.value_or(*first);
}

// A text with each \uXXXX decoded, as JSON writers escape whatever they like.
struct Unescaped {
  explicit Unescaped(std::string_view escaped) {
    for (std::string_view rest = escaped; !rest.empty();) {
      const std::size_t start = escaped.size() - rest.size();
      if (const std::optional<char32_t> character = TakeEscapedCharacter(rest)) {
        AppendUtf8(*character, text);
      } else {
        text += rest.front();
        rest.remove_prefix(1);
      }
      origins.resize(text.size(), start);
    }
    origins.push_back(escaped.size());
  }

  std::string text;
  std::vector<std::size_t> origins;  // of each byte, and of the end
};

std::vector<Occurrence> FindAsWritten(std::string_view text) {
  std::vector<Occurrence> found;
  const std::lock_guard lock(TheRegistry().mutex);
  for (const auto& [secret, variable] : TheRegistry().variables) {
    for (std::size_t at = text.find(secret); at != std::string_view::npos;
         at = text.find(secret, at + 1)) {
      const std::size_t end = at + secret.size();
      const bool is_embedded = IsWordAt(text, at - 1) || IsWordAt(text, end);
      if (secret.size() < kShortestEmbeddedSecret && is_embedded) continue;
      found.push_back({at, end, &variable});
    }
  }
  return found;
}

// By position, and the longest first.
std::vector<Occurrence> FindSecrets(std::string_view text) {
  std::vector<Occurrence> found = FindAsWritten(text);
  if (HasSecrets() && text.find("\\u") != std::string_view::npos) {
    const Unescaped plain(text);
    for (const auto& [begin, end, variable] : FindAsWritten(plain.text)) {
      found.push_back({plain.origins[begin], plain.origins[end], variable});
    }
  }
  std::ranges::sort(found, [](const Occurrence& a, const Occurrence& b) {
    return a.begin != b.begin ? a.begin < b.begin : a.end > b.end;
  });
  return found;
}

}  // namespace

void AddSecret(std::string_view value, std::string_view variable) {
  if (value.empty()) return;
  const std::lock_guard lock(TheRegistry().mutex);
  TheRegistry().variables.emplace(value, variable);
  has_secrets = true;
}

bool HasSecrets() { return has_secrets; }

std::string Placeholder(std::string_view variable) { return "${" + std::string(variable) + "}"; }

std::vector<TextPart> SplitAtSecrets(std::string_view text) {
  std::vector<TextPart> parts;
  std::size_t done = 0;
  for (const Occurrence& secret : FindSecrets(text)) {
    if (secret.end <= done) continue;
    if (secret.begin > done) parts.push_back({std::string(text.substr(done, secret.begin - done))});
    parts.push_back({*secret.variable, true});
    done = secret.end;
  }
  if (done < text.size()) parts.push_back({std::string(text.substr(done))});
  return parts;
}

std::string Masked(std::string_view text) {
  std::string masked;
  for (const TextPart& part : SplitAtSecrets(text)) {
    masked += part.is_variable ? Placeholder(part.text) : part.text;
  }
  return masked;
}

std::string ShellWordOf(const std::vector<TextPart>& parts) {
  std::string word;
  const bool has_variable = std::ranges::any_of(parts, &TextPart::is_variable);
  const bool fits_double_quotes = std::ranges::none_of(parts, [](const TextPart& part) {
    return !part.is_variable && part.text.find_first_of("\"$`\\!") != std::string::npos;
  });
  if (!has_variable || fits_double_quotes) {
    for (const TextPart& part : parts)
      word += part.is_variable ? Placeholder(part.text) : part.text;
    return has_variable ? '"' + word + '"' : ShellWord(word);
  }
  for (const TextPart& part : parts) {
    if (part.text.empty()) continue;
    word += part.is_variable ? '"' + Placeholder(part.text) + '"' : ShellWord(part.text);
  }
  return word;
}

}  // namespace gtest_mr::internal
