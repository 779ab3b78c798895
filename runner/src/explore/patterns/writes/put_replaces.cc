// Where the document says so, a field that an update leaves out is as if it had never been set.
#include "explore/domain/values.h"
#include "explore/patterns/comparing.h"
#include "explore/patterns/pattern.h"
#include "gtest_mr/support/text.h"
#include "service/fields.h"

namespace gtest_mr::internal::explore {
namespace {
namespace put_replaces {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    for (const Operation* const update : resource->updates) {
      if (!update->Is(trait::kResetsOmitted)) continue;
      proposals.OnUpdate(*resource, *update, "a field that is left out is reset").quote =
          update->QuoteFor(trait::kResetsOmitted);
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
    for (const Field& field : resource.WritableFields(put)) {
      if (!field.Is(trait::kResetIfOmitted) || field.required || bare->sent.Has(field.name) ||
          !instance->sent.Has(field.name))
        continue;
      instance->sent.Erase(field.name);
      if (ValueOf(*before, field.name) != ValueOf(*bare->seen, field.name) &&
          !trial.settings.Ignores(field.name))
        omitted.push_back(field.name);
    }
    const Reply write = Update(trial, instance, put, Json::Object());
    if (!write->ok()) throw Refusal(*write);
    const View after = Reread(trial, instance);
    for (const std::string& name : omitted) {
      ++reset;
      Judgement differs = Expect(At(after, name), Match::kNe, At(before, name));
      if (!differs.failed()) continue;
      return differs
          .Meaning("a " + Uppercase(put.verb) + " that leaves out " + Ticked(name) +
                   " keeps its value")
          .Showing("before", before.reply, FieldIs(*before, name))
          .Showing("write", write, Brief(*write->call.body))
          .Showing("after", after.reply, FieldIs(*after, name))
          .RootedIn(put.Name() + " keeps what it leaves out");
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
