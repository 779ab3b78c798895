#include "service/privileges.h"

#include <algorithm>

#include "gtest_mr/support/text.h"
#include "service/paths.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

bool NamesAdmin(std::string_view text) {
  return HasWord(text, term::kAdminWords) || SaysAny(text, term::kSuperUser) ||
         HasOnlyWords(text, term::kRootFlags);
}

bool NamesSoleHolder(std::string_view name) {
  // "use_default_branch" and "defaultAllowEdits" are about something else.
  const Words words =
      WordsBut(name, HasWord(name, term::kAs) ? term::kMakeAsVerbs : term::kMakeVerbs);
  return !words.empty() && words.size() <= 2 && IsAmong(words[0], term::kSoleHolderWords);
}

// "pinned" is in "Pinning one unpins the rest".
bool MentionsInAnyForm(const std::string& sentence, const std::string& subject) {
  constexpr std::size_t kShortestRoot = 3;
  if (Mentions(sentence, subject)) return true;
  if (!subject.ends_with("ed") || subject.size() < kShortestRoot + 2) return false;
  const std::string root = subject.substr(0, subject.size() - 2);
  return HasWord(sentence, Term{root + " " + root + "ing " + root + "e"});
}

// Whether a sentence on the subject says that it is for one record alone.
bool SaysOnlyOneHas(const std::string& prose, const std::string& subject) {
  return std::ranges::any_of(SentencesOf(prose), [&](const std::string& sentence) {
    return MentionsInAnyForm(sentence, subject) && SaysAny(sentence, term::kExclusivePhrases);
  });
}

// A rule that the create states holds for the updates too.
std::string ProseOfWrites(const std::vector<const openapi::Operation*>& operations) {
  std::string prose;
  for (const openapi::Operation* const each : operations) {
    if (each->method == "GET") continue;
    prose += each->summary + "\n\n" + each->description + "\n\n";
    if (each->body) prose += each->body->content.front().schema->description + "\n\n";
  }
  return prose;
}

// As in "0 = viewer, 2 = administrator" or "admin (2)".
bool IsCodeOfAdmin(const Assignment& assignment) {
  std::string legend(assignment.description);
  std::ranges::replace_if(
      legend, [](char byte) { return byte == ';' || byte == '\n'; }, ',');
  return std::ranges::any_of(SplitAtEach(legend, ','), [&](std::string_view entry) {
    return NamesAdmin(entry) && HasWord(entry, Term{assignment.value.Text()});
  });
}

}  // namespace

bool AsksForAdminRights(const Assignment& assignment) {
  if (assignment.value == Json(true)) {
    return NamesAdmin(assignment.name) || SaysAny(assignment.description, term::kGrantsAdmin);
  }
  if (assignment.value.IsNumber()) return IsCodeOfAdmin(assignment);
  if (assignment.value == Json("owner")) return HasWord(assignment.name, term::kRoleFields);
  return assignment.value.IsString() && NamesAdmin(assignment.value.AsString()) &&
         (assignment.is_choice || HasWord(assignment.name, term::kRightsFields));
}

std::string_view CollectionPath(std::string_view path) {
  return path.ends_with('}') ? path.substr(0, path.rfind('/')) : path;
}

bool IsExclusive(const Assignment& assignment, const openapi::Document& document,
                 const openapi::Operation& write) {
  std::vector<const openapi::Operation*> on_collection;
  for (const openapi::Operation& other : document.operations) {
    if (CollectionPath(other.path) == CollectionPath(write.path)) on_collection.push_back(&other);
  }
  return IsExclusive(assignment, on_collection);
}

bool IsExclusive(const Assignment& assignment,
                 const std::vector<const openapi::Operation*>& on_collection) {
  const bool is_switch = assignment.value == Json(true);
  if (!is_switch && !(assignment.is_choice && assignment.value.IsString())) return false;
  // Such a choice says for whom the record is the default one.
  if (!is_switch && HasOnlyWords(TextBut(assignment.name, term::kIs), term::kDefaultOrPrimary))
    return !HasOnlyWords(assignment.value.AsString(), term::kDeclining);
  const std::string subject =
      is_switch ? Joined(WordsBut(assignment.name, term::kIs), " ") : assignment.value.AsString();
  const std::string description(assignment.description);
  const bool is_said_of_it = is_switch ? SaysAny(description, term::kExclusivePhrases)
                                       : SaysOnlyOneHas(description, subject);
  return is_said_of_it || SaysOnlyOneHas(ProseOfWrites(on_collection), subject) ||
         (is_switch ? NamesSoleHolder(assignment.name) : HasOnlyWords(subject, term::kPrimary));
}

bool IsExclusiveAct(const openapi::Operation& write) {
  const Segments segments = SegmentsOf(write.path);
  if (write.method == "GET" || write.method == "DELETE" || segments.empty()) return false;
  const std::string_view act = segments.back().substr(segments.back().rfind('}') + 1);
  if (act.empty() || !IsTemplated(write.path) || Singular(std::string(act)) != act) return false;
  return NamesSoleHolder(act) ||
         SaysAny(write.summary + "\n\n" + write.description, term::kExclusiveActs);
}

bool MayBeExclusive(std::string_view name) { return HasWord(name, term::kMaybeExclusiveFlags); }

}  // namespace gtest_mr::internal
