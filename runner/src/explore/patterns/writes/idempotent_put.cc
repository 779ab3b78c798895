// The same PUT, sent again, changes nothing more. Its status may differ.
#include "explore/patterns/comparing.h"

namespace gtest_mr::internal::explore {
namespace {
namespace idempotent_put {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    for (const Operation* const update : resource->updates) {
      if (update->method != "PUT") continue;
      proposals.OnUpdate(*resource, *update, "the same PUT twice is the same as once");
    }
  }
}

Judgement Run(Trial& trial) {
  const Operation& put = trial.operation();
  for (const int variant : {0, 1}) {
    const InstancePtr instance = Make(trial, trial.resource(), {.variant = variant, .is_full = true});
    const std::vector<Field> fields = QuietFields(trial.domain, trial.resource(), put);
    const Reply first =
        Update(trial, instance, put,
               fields.empty() ? Json::Object() : ChangeOf(trial, instance, put, fields[0]));
    if (!first->ok()) throw Refusal(*first);
    const std::set<std::string> skipped = VolatileFields(trial, instance);
    const View once = instance->seen;
    const Reply second = Update(trial, instance, put, Json::Object());
    const View twice = Reread(trial, instance);
    for (const std::string& name : ChangedFields(trial, *once, *twice, skipped)) {
      // A time may record the write under any name.
      if (InstantOf(ValueOf(*once, name)) && !IsWrittenByRun(*instance, name) &&
          !HasWord(name, "created"))
        continue;
      // What the body left out of an object, the service may generate each time.
      const Field* const field = trial.resource().body.Find(name);
      if (field != nullptr && instance->sent.Has(name) && instance->sent[name].IsObject() &&
          IsKept(trial, *field, instance->sent[name], twice))
        continue;
      return Fail("repeating a PUT changes " + Ticked(name))
          .Showing("source", first, FieldIs(*once, name))
          .Showing("follow-up", second, FieldIs(*twice, name))
          .RootedIn(trial.resource().Kind() + " loses " + name)
          .Since(At(twice, name), "Eq", At(once, name));
    }
  }
  return Pass("two repeats changed nothing");
}

}  // namespace idempotent_put
}  // namespace

extern const Pattern kIdempotentPut{"idempotent-put", "writes", idempotent_put::Propose,
                                    idempotent_put::Run};

}  // namespace gtest_mr::internal::explore
