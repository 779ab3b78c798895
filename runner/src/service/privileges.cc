#include "service/privileges.h"

#include <algorithm>

#include "rest/paths.h"
#include "service/words.h"

namespace gtest_mr::internal {
namespace {

constexpr std::string_view kAdminWords =
    "admin administrator administration administrative superuser superadmin sysadmin sudo";
constexpr std::string_view kSoleHolderWords = "default primary main current preferred";
constexpr std::string_view kExclusivePhrases =
    "only one|at most one|exactly one|one at a time|in place of|instead of the|replace the|"
    "the previous|the current one|the former|the other|any other|all other|every other|exclusive";

bool NamesAdmin(std::string_view text) {
  return HasWord(text, kAdminWords) || SaysAny(text, "super user") ||
         HasOnlyWords(text, "is role root staff");
}

bool NamesSoleHolder(std::string_view name) {
  // "use_default_branch" and "defaultAllowEdits" are about something else.
  const Words words = WordsBut(name, "is as make set mark");
  return !words.empty() && words.size() <= 2 && IsAmong(words[0], kSoleHolderWords);
}

// Whether a sentence on the subject says that it is for one record alone.
bool SaysOnlyOneHas(const std::string& prose, const std::string& subject) {
  return std::ranges::any_of(SentencesOf(prose), [&](const std::string& sentence) {
    return Mentions(sentence, subject) && SaysAny(sentence, kExclusivePhrases);
  });
}

}  // namespace

bool AsksForAdminRights(const Assignment& assignment) {
  if (assignment.value == Json(true)) {
    return NamesAdmin(assignment.name) ||
           SaysAny(assignment.description,
                   "admin right|administrator right|admin privilege|administrator privilege|"
                   "administrative|admin access|an admin|an administrator|superuser");
  }
  return assignment.value.IsString() && NamesAdmin(assignment.value.AsString()) &&
         (assignment.is_choice ||
          HasWord(assignment.name,
                  "role permission scope right access level privilege group type"));
}

bool IsExclusive(const Assignment& assignment, const openapi::Operation& write) {
  const bool is_switch = assignment.value == Json(true);
  if (!is_switch && !(assignment.is_choice && assignment.value.IsString())) return false;
  const std::string subject =
      is_switch ? Joined(WordsBut(assignment.name, "is"), " ") : assignment.value.AsString();
  const std::string description(assignment.description);
  const bool is_said_of_it =
      is_switch ? SaysAny(description, kExclusivePhrases) : SaysOnlyOneHas(description, subject);
  return is_said_of_it || SaysOnlyOneHas(write.summary + "\n\n" + write.description, subject) ||
         (is_switch ? NamesSoleHolder(assignment.name) : HasOnlyWords(subject, "primary"));
}

bool IsExclusiveAct(const openapi::Operation& write) {
  const Segments segments = SegmentsOf(write.path);
  if (write.method == "GET" || write.method == "DELETE" || segments.empty()) return false;
  const std::string_view act = segments.back().substr(segments.back().rfind('}') + 1);
  if (act.empty() || !IsTemplated(write.path) || Singular(std::string(act)) != act) return false;
  return NamesSoleHolder(act) ||
         SaysAny(write.summary + "\n\n" + write.description,
                 "in place of the current|the previous one|the current one|every other one|"
                 "all other|one at a time");
}

bool MayBeExclusive(std::string_view name) {
  return HasWord(name, "active selected featured pinned live latest home favorite favourite lead");
}

}  // namespace gtest_mr::internal
