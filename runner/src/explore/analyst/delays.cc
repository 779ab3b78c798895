#include "explore/analyst/delays.h"

#include <algorithm>
#include <cstdlib>

#include "gtest_mr/support/text.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {

// All that may speak of the operation's replies, also the writes that show in them.
std::string ProseAround(const Domain& domain, const Operation& operation) {
  Words parts = {domain.document.description, ProseOf(operation)};
  for (const openapi::Parameter& parameter : operation.parameters)
    parts.push_back(parameter.description);
  for (const openapi::Response& response : operation.responses)
    parts.push_back(response.description);
  for (const openapi::Tag& tag : domain.document.tags) {
    if (std::ranges::count(operation.tags, tag.name) > 0) parts.push_back(tag.description);
  }
  for (const Resource& resource : domain.resources) {
    const bool shows_it =
        resource.read == &operation || std::ranges::any_of(domain.lists, [&](const List& list) {
          return list.operation == &operation && list.resource == &resource;
        });
    if (!shows_it) continue;
    std::vector<const Operation*> writes = resource.updates;
    writes.insert(writes.end(), {resource.create, resource.remove});
    for (const Operation* const write : writes) {
      if (write != nullptr) parts.push_back(ProseOf(*write));
    }
  }
  return Joined(parts, "\n\n");
}

std::optional<double> CountIn(const std::string& word) {
  const Json number = Json::TryParse(word).value_or(Json());
  if (number.IsNumber()) return std::strtod(word.c_str(), nullptr);
  for (const auto& [names, count] : std::initializer_list<std::pair<Term, double>>{
{term::kASingle, 1}, {term::kTwo, 2}, {term::kThree, 3}, {term::kAFew, 5},
{term::kTen, 10}, {term::kFifteen, 15}, {term::kTwenty, 20}, {term::kThirty, 30}, {term::kSixty, 60}}) {
if (IsAmong(word, names)) return count;
}
  return std::nullopt;
}

// The longest of "30 seconds", "2.5s" and "a minute"; or 0.
double SecondsIn(const std::string& sentence) {
  Words words(1);
  for (const char byte : Lowercase(sentence)) {
    const bool is_in_number = !words.back().empty() && !IsLetter(words.back()[0]);
    if (!IsLetterOrDigit(byte) && (byte != '.' || !is_in_number)) {
      words.emplace_back();
      continue;
    }
    if (is_in_number && IsLetter(byte)) words.emplace_back();
    words.back() += byte;
  }
  double longest = 0;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const double unit = IsAmong(words[at], term::kSeconds) ? 1
                        : IsAmong(words[at], term::kMinutes) ? 60
                                                                        : 0;
    longest = std::max(longest, unit * CountIn(words[at - 1]).value_or(0));
  }
  return longest;
}

}  // namespace

std::optional<double> DocumentedLag(const Domain& domain, const Operation& operation) {
  std::optional<double> lag;
  for (const std::string& sentence : SentencesOf(ProseAround(domain, operation))) {
    const double seconds = SecondsIn(sentence);
    const bool says_so =
        SaysAny(sentence, term::kEventualConsistency) ||
        (seconds > 0 && !HasWord(sentence, term::kOtherDurations) &&
         HasWord(sentence,
                 term::kShowingLate));
    if (says_so) lag = std::max(lag.value_or(0), seconds);
  }
  return lag;
}

bool PromisesNoLag(const Domain& domain, const Operation& operation) {
  return !PromiseOf(domain.document.description + "\n\n" + ProseOf(operation),
                    term::kStrongConsistency)
              .empty() &&
         !DocumentedLag(domain, operation);
}

}  // namespace gtest_mr::internal::explore
