#include "gtest_mr/support/secrets.h"

#include <algorithm>
#include <atomic>
#include <bitset>
#include <map>
#include <mutex>
#include <set>
#include <unordered_map>

#include "gtest_mr/support/text.h"
#include "support/secret_escapes.h"

namespace gtest_mr::internal {
namespace {

// Replies may give thousands of secrets, so they are looked up by their first bytes.
constexpr std::size_t kIndexedBytes = 3;
// Such as a URL in JSON that is quoted in JSON.
constexpr int kMostLayersOfEscapes = 3;

struct KnownSecret {
  std::string value;
  std::string variable;
  std::set<std::string> labels{};  // in lower case
};

struct Registry {
  std::mutex mutex;
  std::map<std::string, KnownSecret, std::less<>> secrets;
  std::bitset<256> first_bytes;
  std::unordered_map<std::string_view, std::vector<const KnownSecret*>> by_start;
  std::map<std::string, std::string> values;  // the first of each variable
  std::set<std::string, std::less<>> common_words = {"true", "false", "null", "none"};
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

// Masking it everywhere would garble the output, and so give it away.
bool IsCommonplace(const std::string& value) {
  const bool is_number = value.find_first_not_of("0123456789") == std::string::npos;
  return value.size() < (is_number ? 4U : 3U) || TheRegistry().common_words.contains(value);
}

// Only punctuation may stand between, as in `pin": "`.
bool EndsWithLabelOf(const KnownSecret& secret, std::string_view text) {
  constexpr int kMostBytesBetween = 8;
  for (int left = kMostBytesBetween; left > 0 && !text.empty() && !IsLetterOrDigit(text.back());
       --left) {
    text.remove_suffix(1);
  }
  return std::ranges::any_of(secret.labels, [&](const std::string& label) {
    const std::size_t start = text.size() - std::min(label.size(), text.size());
    return Lowercase(text.substr(start)) == label && !IsWordAt(text, start - 1);
  });
}

bool StandsAt(const KnownSecret& secret, std::string_view text, std::size_t at) {
  if (!text.substr(at).starts_with(secret.value)) return false;
  const bool is_embedded = IsWordAt(text, at - 1) || IsWordAt(text, at + secret.value.size());
  if (!secret.labels.empty() && IsCommonplace(secret.value)) {
    return !is_embedded && EndsWithLabelOf(secret, text.substr(0, at));
  }
  return !is_embedded || secret.value.size() >= kShortestEmbeddedSecret;
}

std::vector<Occurrence> FindAsWritten(std::string_view text) {
  std::vector<Occurrence> found;
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!registry.first_bytes[static_cast<unsigned char>(text[at])]) continue;
    const std::size_t most = std::min(kIndexedBytes, text.size() - at);
    for (std::size_t bytes = IsWordAt(text, at - 1) ? kIndexedBytes : 1; bytes <= most; ++bytes) {
      const auto candidates = registry.by_start.find(text.substr(at, bytes));
      if (candidates == registry.by_start.end()) continue;
      for (const KnownSecret* const secret : candidates->second) {
        if (StandsAt(*secret, text, at))
          found.push_back({at, at + secret->value.size(), &secret->variable});
      }
    }
  }
  return found;
}

std::vector<Occurrence> FindBehindEscapes(std::string_view text, Escapes outermost, int layers) {
  std::vector<Occurrence> found = FindAsWritten(text);
  for (const Escapes kind : {Escapes::kJson, Escapes::kHtml, Escapes::kUrl}) {
    if (layers == 0 || kind < outermost) continue;
    const std::optional<Unescaped> plain = Unescape(text, kind);
    if (!plain) continue;
    for (const auto& [begin, end, variable] : FindBehindEscapes(plain->text, kind, layers - 1)) {
      found.push_back({plain->origins[begin], plain->origins[end], variable});
    }
  }
  return found;
}

// By position, and the longest first.
std::vector<Occurrence> FindSecrets(std::string_view text) {
  if (!HasSecrets()) return {};
  std::vector<Occurrence> found = FindBehindEscapes(text, Escapes::kJson, kMostLayersOfEscapes);
  std::ranges::sort(found, [](const Occurrence& a, const Occurrence& b) {
    return a.begin != b.begin ? a.begin < b.begin : a.end > b.end;
  });
  return found;
}

}  // namespace

void AddSecret(std::string_view value, std::string_view variable, std::string_view label) {
  if (value.empty()) return;
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  const auto [entry, is_new] =
      registry.secrets.emplace(value, KnownSecret{std::string(value), std::string(variable)});
  if (!label.empty()) entry->second.labels.insert(Lowercase(label));
  registry.values.emplace(variable, value);
  if (!is_new) return;
  registry.first_bytes.set(static_cast<unsigned char>(value[0]));
  registry.by_start[std::string_view(entry->first).substr(0, kIndexedBytes)].push_back(
      &entry->second);
  has_secrets = true;
}

void AddCommonWord(std::string_view word) {
  const std::lock_guard lock(TheRegistry().mutex);
  TheRegistry().common_words.emplace(word);
}

bool HasSecrets() { return has_secrets; }

std::optional<std::string> VariableUnder(std::string_view label, std::string_view value) {
  const std::lock_guard lock(TheRegistry().mutex);
  const auto found = TheRegistry().secrets.find(value);
  if (found == TheRegistry().secrets.end() || !found->second.labels.contains(Lowercase(label)))
    return std::nullopt;
  return found->second.variable;
}

std::string Unmasked(std::string_view text) {
  std::string plain;
  const std::lock_guard lock(TheRegistry().mutex);
  for (const TextPart& part : SplitAtPlaceholders(text)) {
    const auto known = TheRegistry().values.find(part.text);
    plain += !part.is_variable                     ? part.text
             : known == TheRegistry().values.end() ? Placeholder(part.text)
                                                   : known->second;
  }
  return plain;
}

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

std::vector<TextPart> SplitAtPlaceholders(std::string_view text) {
  std::vector<TextPart> parts;
  std::size_t done = 0;
  for (std::size_t open = 0; (open = text.find("${", open)) != std::string_view::npos; ++open) {
    std::size_t close = open + 2;
    while (IsWordAt(text, close)) ++close;
    if (close == open + 2 || !text.substr(close).starts_with('}')) continue;
    if (open > done) parts.push_back({std::string(text.substr(done, open - done))});
    parts.push_back({std::string(text.substr(open + 2, close - open - 2)), true});
    done = close + 1;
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
