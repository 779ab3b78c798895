#include "openapi/secret_prose.h"

#include <algorithm>
#include <string>
#include <vector>

#include "gtest_mr/support/text.h"

namespace gtest_mr::internal::reading {
namespace {

// Words in lower case.
using Clause = std::vector<std::string>;

constexpr std::string_view kCredentials =
    "apikey confidential credential jwt otp passcode passphrase password pin secret sensitive "
    "token";
// Before "key" or "code".
constexpr std::string_view kKindsOfKey =
    "access activation api auth authentication authorization backup encryption hmac licence "
    "license "
    "master private recovery reset security session shared signing stream verification";
constexpr std::string_view kUsesOfKey =
    "authenticate authenticates authenticating authentication authorize authorizes decrypt encrypt "
    "encrypts sign signing signs";
// What is said about a credential, and is none.
constexpr std::string_view kAttributes =
    "address algorithm count creator date description email expiration expiry fingerprint format "
    "hint id "
    "identifier kind label length lifetime limit name owner policy prefix scope status "
    "suffix "
    "symbol time title type uuid version";
constexpr std::string_view kOfPaging = "continuation cursor next page pagination paging sync";
// These end the phrase that says what a thing is.
constexpr std::string_view kLinks =
    "about after at before by for from if in of on that to used when where whether which who whose "
    "with";
constexpr std::string_view kDenials = "no non not never t without";

bool IsIn(std::string_view word, std::string_view list) {
  for (std::size_t at = 0; (at = list.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool HasAnyOf(const Clause& clause, std::string_view list) {
  return std::ranges::any_of(clause, [&](const std::string& word) { return IsIn(word, list); });
}

std::vector<Clause> ClausesOf(std::string_view prose) {
  std::vector<Clause> clauses(1);
  std::string word;
  for (const char byte : Lowercase(prose) + ".") {
    if (IsLetterOrDigit(byte)) {
      word += byte;
      continue;
    }
    if (!word.empty()) clauses.back().push_back(word);
    word.clear();
    if (std::string_view(".,;:!?()").find(byte) != std::string_view::npos &&
        !clauses.back().empty())
      clauses.emplace_back();
  }
  clauses.pop_back();
  return clauses;
}

// "Keep it private", "shown only once", "do not share it", "cannot be retrieved again".
bool AsksForCare(const Clause& clause) {
  const bool is_denied = HasAnyOf(clause, kDenials) || HasAnyOf(clause, "cannot");
  const bool is_about_showing = HasAnyOf(
      clause,
      "available displayed retrievable retrieve retrieved returned revealed see shown visible");
  // "Once" that goes on is a condition: "shown once the order is paid".
  const auto once = std::ranges::find(clause, "once");
  if (is_about_showing && once != clause.end() &&
      (once + 1 == clause.end() || IsIn(once[1], "after and at in on only so upon when")))
    return true;
  if (is_denied) {
    return HasAnyOf(clause, "disclose disclosed expose reveal share") ||
           (HasAnyOf(clause, "must should") && HasAnyOf(clause, "exposed logged shared")) ||
           (is_about_showing && HasAnyOf(clause, "again later"));
  }
  const bool is_called_secret = IsIn(clause.back(), "confidential secret") &&
                                HasAnyOf(clause, "is are remain stay") &&
                                !HasAnyOf(clause, "if when whether");
  return is_called_secret ||
         (is_about_showing && HasAnyOf(clause, "only") && HasAnyOf(clause, "creation created")) ||
         (HasAnyOf(clause, "keep kept store stored treat treated") &&
          HasAnyOf(clause, "confidential password private safe safely secret secure securely"));
}

// "The value of the key for the user" gives "the key".
Clause LeadingPhrase(const Clause& clause) {
  Clause phrase;
  for (const std::string& word : clause) {
    if (word == "of" && !phrase.empty() &&
        IsIn(phrase.back(), "array copy list map plaintext text value")) {
      phrase.clear();
    } else if (IsIn(word, kLinks)) {
      break;
    } else {
      phrase.push_back(word);
    }
  }
  return phrase;
}

bool NamesCredential(const Clause& clause, bool is_list) {
  Clause phrase = LeadingPhrase(clause);
  for (std::string& word : phrase) {
    if (is_list && word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
  }
  if (phrase.empty() || IsIn(phrase.back(), kAttributes) || HasAnyOf(phrase, kDenials) ||
      HasAnyOf(phrase, "case public publishable") ||
      (HasAnyOf(phrase, "token") && HasAnyOf(clause, kOfPaging) && !HasAnyOf(phrase, "secret")))
    return false;
  const auto is_kind_of_key = [](const std::string& kind, const std::string& noun) {
    return IsIn(noun, "key code") && IsIn(kind, kKindsOfKey);
  };
  return HasAnyOf(phrase, kCredentials) ||
         std::ranges::adjacent_find(phrase, is_kind_of_key) != phrase.end() ||
         (phrase.back() == "key" && HasAnyOf(clause, kUsesOfKey));
}

}  // namespace

bool DescribesSecret(std::string_view prose, bool is_list) {
  const std::vector<Clause> clauses = ClausesOf(prose);
  // Later clauses of "The user's name. A token is sent to it" are about other things.
  const auto is_label = [&](const Clause& clause) {
    constexpr std::size_t kMostWordsOfLabel = 3;
    return &clause == clauses.data() || LeadingPhrase(clause).size() <= kMostWordsOfLabel ||
           IsIn(clause[0], "it this");
  };
  return std::ranges::any_of(clauses, [&](const Clause& clause) {
    return AsksForCare(clause) || (is_label(clause) && NamesCredential(clause, is_list));
  });
}

}  // namespace gtest_mr::internal::reading
