#include "gtest_mr/http/secret_names.h"

#include <algorithm>
#include <array>

#include "gtest_mr/http/exchange.h"
#include "gtest_mr/json/json.h"
#include "gtest_mr/support/secrets.h"
#include "gtest_mr/support/text.h"

namespace gtest_mr {
namespace internal {
namespace {

constexpr std::size_t kMostEchoedSecrets = 100;  // each costs a pass over the text

// Views of one text.
struct NamedValue {
  std::string_view name;
  std::string_view value;
};

// An open array or object.
struct JsonHolder {
  std::string_view name;  // in the singular; an item has that of its array
  bool is_array;
};

// `gap` is the text between two strings, of which `name` is the first.
void FollowBrackets(std::string_view gap, std::string_view name, std::vector<JsonHolder>& holders) {
  if (name.ends_with('s') && !IsSecretName(name)) name.remove_suffix(1);
  for (const char byte : gap) {
    if (byte == '[' || byte == '{') {
      const bool is_item = !holders.empty() && holders.back().is_array;
      holders.push_back({is_item ? holders.back().name : name, byte == '['});
    } else if ((byte == ']' || byte == '}') && !holders.empty()) {
      holders.pop_back();
    }
  }
}

// The text need not be whole or valid, so it is scanned and not parsed. An item, and a member that
// is only called "value" or "key", go under the name of what holds them.
std::vector<NamedValue> StringMembers(std::string_view json) {
  std::vector<NamedValue> members;
  std::vector<JsonHolder> holders;
  std::string_view name;
  std::size_t after_name = 0;
  for (std::size_t open = json.find('"'); open != std::string::npos;
       open = json.find('"', after_name)) {
    std::size_t close = open + 1;
    while (close < json.size() && json[close] != '"') close += json[close] == '\\' ? 2U : 1U;
    const std::string_view text = json.substr(open + 1, close - open - 1);
    const std::string_view gap = Trim(json.substr(after_name, open - after_name));
    FollowBrackets(gap, name, holders);
    const JsonHolder holder = holders.empty() ? JsonHolder{"", false} : holders.back();
    const bool is_bare = EqualsIgnoringCase(name, "value") || EqualsIgnoringCase(name, "key");
    if (gap == ":") {
      members.push_back({is_bare ? holder.name : name, text});
    } else if (holder.is_array) {
      members.push_back({holder.name, text});
    }
    name = text;
    after_name = close + 1;
  }
  return members;
}

std::vector<NamedValue> Pairs(std::string_view text, std::string_view separators) {
  std::vector<NamedValue> pairs;
  while (!text.empty()) {
    const std::string_view pair = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(pair.size() + 1, text.size()));
    const std::size_t equals = pair.find('=');
    if (equals != std::string::npos)
      pairs.push_back({pair.substr(0, equals), pair.substr(equals + 1)});
  }
  return pairs;
}

// A member that is a URL stands for the parameters of its query.
std::vector<NamedValue> WithQueries(const std::vector<NamedValue>& members) {
  std::vector<NamedValue> named;
  for (const NamedValue& member : members) {
    const std::size_t query = member.value.find('?');
    if (query == std::string::npos || IsSecretName(member.name)) {
      named.push_back(member);
      continue;
    }
    for (const NamedValue& pair : Pairs(member.value.substr(query), "?&# \\"))
      named.push_back(pair);
  }
  return named;
}

std::vector<NamedValue> FindNamedSecrets(std::string_view text) {
  const bool is_json = Trim(text).find_first_of("{[") == 0;
  std::vector<NamedValue> found = is_json ? WithQueries(StringMembers(text)) : Pairs(text, "?&");
  std::erase_if(found, [](const NamedValue& named) {
    return named.value.empty() || !IsSecretName(named.name);
  });
  return found;
}

Headers MaskedHeaders(const Headers& headers) {
  Headers masked;
  for (const auto& [name, value] : headers) {
    std::optional<std::string> variable = VariableUnder(name, value);
    if (!variable && IsSecretName(name)) variable = SecretVariable(kNamedStem, name);
    masked.Add(name, variable ? Placeholder(*variable) : MaskedByNameAndValue(value));
  }
  return masked;
}

}  // namespace

bool IsSecretName(std::string_view name) {
  constexpr std::size_t kLongestName = 64;
  constexpr std::array<std::string_view, 17> kEndings = {
      "token",      "secret",    "password",  "passwd",        "passphrase", "apikey",
      "privatekey", "secretkey", "accesskey", "authorization", "cookie",     "subscriptionkey",
      "credential", "sessionid", "jwt",       "authkey",       "pwd"};
  constexpr std::array<std::string_view, 4> kOfPaging = {"page", "next", "continuation", "cursor"};
  if (name.size() > kLongestName) return false;
  std::string word = Lowercase(name);
  std::erase_if(word, [](char byte) { return !IsLetterOrDigit(byte); });
  if (word == "pass" || word == "auth") return true;
  const bool is_custom_header = Lowercase(name).starts_with("x-");
  if (is_custom_header &&
      (word.ends_with("auth") || (word.ends_with("key") && !word.ends_with("idempotencykey")))) {
    return true;
  }
  return std::ranges::any_of(kEndings, [&](auto ending) { return word.ends_with(ending); }) &&
         std::ranges::none_of(kOfPaging,
                              [&](auto part) { return word.find(part) != std::string::npos; });
}

bool IsCsrfName(std::string_view name) {
  constexpr std::array kParts = {"csrf", "xsrf", "forgery", "requestverification"};
  const std::string lower = Lowercase(name);
  return std::ranges::any_of(kParts,
                             [&](auto part) { return lower.find(part) != std::string::npos; });
}

std::string SecretVariable(std::string_view stem, std::string_view name) {
  std::string variable(stem);
  for (const char byte : Uppercase(name)) variable += IsLetterOrDigit(byte) ? byte : '_';
  return variable;
}

std::string JsonUnescaped(std::string_view text) {
  const std::optional<Json> parsed = Json::TryParse('"' + std::string(text) + '"');
  return parsed ? parsed->AsString() : std::string(text);
}

void AddSecretInEveryForm(std::string_view value, std::string_view variable,
                          std::string_view label) {
  for (std::string read : {std::string(value), JsonUnescaped(value), PercentDecoded(value)}) {
    AddSecret(read, variable, label);
    std::ranges::replace(read, ' ', '+');
    AddSecret(read, variable, label);
  }
}

void AddSecretsOfHeaders(const Headers& headers) {
  const auto add = [](std::string_view value, std::string_view name) {
    if (value.size() < kShortestEmbeddedSecret) return;
    AddSecretInEveryForm(value, SecretVariable(kNamedStem, Trim(name)), Trim(name));
  };
  for (const auto& [name, value] : headers) {
    if (!IsSecretName(name)) continue;
    const bool sets_cookie = EqualsIgnoringCase(name, "Set-Cookie");
    if (!sets_cookie && !EqualsIgnoringCase(name, "Cookie")) {
      add(std::string_view(value).substr(value.find(' ') + 1), name);  // after a scheme, if any
      continue;
    }
    for (const NamedValue& cookie : Pairs(value, ";")) {
      add(cookie.value, cookie.name);
      if (sets_cookie) break;  // the rest are attributes
    }
  }
}

std::vector<Header> PairsIn(std::string_view text, std::string_view separators) {
  std::vector<Header> pairs;
  for (const auto& [name, value] : Pairs(text, separators)) {
    pairs.push_back({std::string(Trim(name)), std::string(value)});
  }
  return pairs;
}

std::vector<Header> NamedSecretsIn(std::string_view text) {
  std::vector<Header> secrets;
  for (const auto& [name, value] : FindNamedSecrets(text)) {
    secrets.push_back({std::string(name), std::string(value)});
  }
  return secrets;
}

std::string MaskedByName(std::string_view text) {
  std::string masked;
  const char* done = text.data();
  std::vector<NamedValue> secrets;
  for (const auto& [name, value] : FindNamedSecrets(text)) {
    if (value.starts_with("${") && value.find('}') == value.size() - 1) continue;
    masked.append(done, value.data()).append(Placeholder(SecretVariable(kNamedStem, name)));
    done = value.data() + value.size();
    if (value.size() >= kShortestEmbeddedSecret && secrets.size() < kMostEchoedSecrets)
      secrets.push_back({name, value});
  }
  masked.append(done, text.data() + text.size());
  // The same text may repeat one under another name.
  for (const auto& [name, value] : secrets)
    masked = Replaced(std::move(masked), value, Placeholder(SecretVariable(kNamedStem, name)));
  return masked;
}

std::string MaskedByNameAndValue(std::string_view text) { return MaskedByName(Masked(text)); }

}  // namespace internal

Exchange WithoutSecrets(Exchange exchange) {
  for (std::string* const text : {&exchange.request.target, &exchange.request.body,
                                  &exchange.response.body, &exchange.error_text}) {
    *text = internal::MaskedByNameAndValue(*text);
  }
  exchange.request.headers = internal::MaskedHeaders(exchange.request.headers);
  exchange.response.headers = internal::MaskedHeaders(exchange.response.headers);
  return exchange;
}

}  // namespace gtest_mr
