// Where the document says so, a field that a PUT leaves out is as if it had never been set.
#include <algorithm>

#include "explore/domain/values.h"
#include "explore/patterns/comparing.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {
namespace put_replaces {

std::string ResetPromise(const Operation& put) {
  const std::string said = PromiseOf(ProseOf(put),
                                     "omit|omitted|left out|leave out|absent|missing|not sent|not "
                                     "given|not supplied|not provided");
  return !IsPartial(put) && HasWord(said, "default reset cleared clear removed null emptied") ? said
                                                                                              : "";
}

// A promise that names fields is about those alone.
std::vector<Field> PromisedFields(const Trial& trial) {
  const std::string promise = ResetPromise(trial.operation());
  std::vector<Field> fields = WritableFields(trial.domain, trial.resource(), trial.operation());
  const auto is_named = [&](const Field& field) { return Mentions(promise, field.name); };
  const bool names_some = std::ranges::any_of(fields, is_named);
  std::erase_if(fields, [&](const Field& field) {
    return (names_some && !is_named(field)) || field.setter != Setter::kClient ||
           HasWord(field.description, "keep kept unchanged");
  });
  return fields;
}

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    for (const Operation* const update : resource->updates) {
      if (ResetPromise(*update).empty()) continue;
      proposals.OnUpdate(*resource, *update, "a field that is left out is reset").quote =
          ResetPromise(*update);
    }
  }
}

Judgement Run(Trial& trial) {
  const Resource& resource = trial.resource();
  const Operation& put = trial.operation();
  const InstancePtr bare = Make(trial, resource);
  Reread(trial, bare);
  std::size_t reset = 0;
  for (const int variant : {0, 1}) {
    const InstancePtr instance = Make(trial, resource, {.variant = variant, .is_full = true});
    const View before = Reread(trial, instance);
    Words omitted;
    for (const Field& field : PromisedFields(trial)) {
      if (field.required || bare->sent.Has(field.name) || !instance->sent.Has(field.name)) continue;
      instance->sent.Erase(field.name);
      if (ValueOf(*before, field.name) != ValueOf(*bare->seen, field.name) &&
          !IsIgnored(trial, field.name))
        omitted.push_back(field.name);
    }
    const Reply write = Update(trial, instance, put, Json::Object());
    if (!write->ok()) throw Refusal(*write);
    const View after = Reread(trial, instance);
    for (const std::string& name : omitted) {
      ++reset;
      if (ValueOf(*after, name) != ValueOf(*before, name)) continue;
      return Fail("a PUT that leaves out " + Ticked(name) + " keeps its value")
          .Showing("before", before.reply, FieldIs(*before, name))
          .Showing("write", write, Brief(*write->call.body))
          .Showing("after", after.reply, FieldIs(*after, name))
          .RootedIn(put.Name() + " keeps what it leaves out")
          .Since(At(after, name), "Ne", At(before, name));
    }
  }
  return reset > 0 ? Pass(Counted(reset, "field") + " went back")
                   : Withdraw("it has no optional field to leave out");
}

}  // namespace put_replaces
}  // namespace

extern const Pattern kPutReplaces{"put-replaces", "writes", put_replaces::Propose,
                                  put_replaces::Run};

}  // namespace gtest_mr::internal::explore
