#include "explore/instances/tombstones.h"

#include <algorithm>

#include "explore/domain/values.h"
#include "service/lifeline.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

bool IsDead(const std::string& name, const Json& value) {
  if (value.IsObject()) {
    return HasWord(name, "status state") &&
           std::ranges::any_of(value.Members(), [](const Json::Member& member) {
             return IsDead(member.key, member.value);
           });
  }
  if (HasWord(name, "status state")) return HasWord(value.Text(), kDeadWords);
  if (HasOnlyWords(name, "is active enabled")) return value == Json(false);
  // Some write "never" as the start of 1970, or of the year 1.
  return HasWord(name, "deleted removed trashed archived retired") && !IsBlank(value) &&
         InstantOf(value).value_or(kDay) >= kDay;
}

}  // namespace

std::string TombstoneField(const Json& before, const Json& after) {
  const Json fields = Flattened(after);
  for (const auto& [name, value] : fields.Members()) {
    const bool is_new_state = HasWord(name, "status state") && FieldOf(before, name) != nullptr;
    if (value != ValueOf(before, name) && (is_new_state || IsDead(name, value))) return name;
  }
  return "";
}

bool ShowsGone(const View& read, const Json& before) {
  if (read) return !TombstoneField(before, *read).empty();
  const Record& reply = *read.reply;
  // A page in place of the instance says nothing of it.
  return reply.refused() || (reply.ok() && !MayBeOutage(reply.exchange, reply.call.operation));
}

}  // namespace gtest_mr::internal::explore
