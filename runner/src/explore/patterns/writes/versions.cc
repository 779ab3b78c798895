// Versions and update times never go back. They need not rise, unless the document says so.
#include <algorithm>

#include "explore/patterns/comparing.h"

namespace gtest_mr::internal::explore {
namespace {
namespace versions {

// Enough to pass from 9 to 10, where a version that is kept as text goes wrong.
constexpr int kWritesForVersions = 11;
constexpr int kWritesForTimes = 3;

bool IsStamp(const Resource& resource, const std::string& name) {
  return HasOnlyWords(name, "version revision rev generation lock row updated modified changed last at on time date") &&
         IsBookkeeping(name) && (resource.body.Find(name) == nullptr || HasWord(name, "updated modified"));
}

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    const bool has_stamp = resource->entity.is_open || std::ranges::any_of(resource->entity.fields, [&](const Field& field) { return IsStamp(*resource, field.name); });
    for (const Operation* const update : resource->updates) {
      if (!has_stamp || QuietFields(proposals.domain, *resource, *update).empty()) continue;
      proposals.OnUpdate(*resource, *update, "versions and update times never go back");
    }
  }
}

Judgement Run(Trial& trial) {
  const Resource& resource = trial.resource();
  const Operation& update = trial.operation();
  const ThingPtr thing = Make(trial, resource);
  View before = Reread(trial, thing);
  const Field field = ChangeableField(trial, thing, update);
  Words stamps;
  const Json fields = Flattened(*before);
  for (const auto& [name, value] : fields.Members()) {
    if (IsStamp(resource, name) && MagnitudeOf(value) && !IsIgnored(trial, name)) stamps.push_back(name);
  }
  if (stamps.empty()) return Withdraw("it has no version and no update time");
  const bool has_version = std::ranges::any_of(stamps, [](const std::string& name) { return HasWord(name, "version revision rev"); });
  const int writes = has_version ? kWritesForVersions : kWritesForTimes;
  for (int count = 1;; ++count) {
    const View after = thing->seen;
    // An update that gives a new id starts a new history.
    const std::string id = IdFieldOf(*after, resource.noun);
    for (const std::string& name : ValueOf(*before, id) == ValueOf(*after, id) ? stamps : Words()) {
      const Field* const described = resource.entity.Find(name);
      const std::string promise = described == nullptr || !described->IsNumber() ? "" : SentenceSaying(described->description, "each|every");
      const double earlier = MagnitudeOf(ValueOf(*before, name)).value_or(0);
      const double later = MagnitudeOf(ValueOf(*after, name)).value_or(0);
      if (later > earlier || (later == earlier && promise.empty())) continue;
      return Fail(Ticked(name) + (later < earlier ? " goes back" : " stays") + " at write " + std::to_string(count))
          .Showing("before", before.reply, FieldIs(*before, name))
          .Showing("after", after.reply, FieldIs(*after, name))
          .RootedIn(resource.Kind() + " sets back " + name)
          .Since(At(after, name), promise.empty() ? "Ge" : "Gt", At(before, name));
    }
    if (count == writes) return Pass(Joined(stamps, " and ") + " held over " + Counted(static_cast<std::uint64_t>(writes), "write"));
    before = after;
    const Reply reply = Update(trial, thing, update, ChangeOf(trial, thing, update, field));
    if (!reply->ok()) throw Refusal(*reply);
    Reread(trial, thing);
  }
}

}  // namespace versions
}  // namespace

extern const Pattern kVersions{"versions", "writes", versions::Propose, versions::Run};

}  // namespace gtest_mr::internal::explore
