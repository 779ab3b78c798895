// The same request gives two users the same written fields.
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::two_users {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    if (resource->body.fields.empty()) continue;
    proposals.On(*resource, "", "the same request gives two users the same fields",
                 {resource->create, resource->Shower()});
  }
}

// One variant gives the same values, but for markers, times and references, which must differ.
Judgement Compare(Trial& trial, int variant) {
  const Resource& resource = trial.resource();
  const std::string other = trial.other();
  const InstancePtr source = Make(trial, resource, {.variant = variant, .is_full = true});
  const InstancePtr follow_up =
      Make(trial, resource, {.variant = variant, .is_full = true, .identity = other});
  Reread(trial, source);
  Reread(trial, follow_up);
  std::size_t compared = 0;
  for (const Field& field : resource.body.fields) {
    const std::string& name = field.name;
    // What the server sets may equal what one user sent, such as that user's own name.
    if (!field.IsClients() && field.MayBeServersValue(ValueOf(*follow_up->seen, name)) &&
        !IsKept(trial, field, ValueOf(follow_up->sent, name), follow_up->seen))
      continue;
    if (!source->sent.Has(name) || !follow_up->sent.Has(name) || !resource.Shows(field) ||
        !IsKept(trial, field, source->sent[name], source->seen))
      continue;
    ++compared;
    Judgement failure = ExpectKept(trial, field, follow_up->sent[name], follow_up->seen);
    if (!failure.failed()) continue;
    failure.Meaning(Ticked(name) + " is kept for " + trial.owner() + ", but not for " + other)
        .Showing(
            "source", source->created,
            "sent " + Brief(source->sent[name]) + ", read " + Brief(ValueOf(*source->seen, name)))
        .Showing("follow-up", follow_up->created,
                 "sent " + Brief(follow_up->sent[name]) + ", read " +
                     Brief(ValueOf(*follow_up->seen, name)));
    return field.Is(trait::kMayBePrivilege)
               ? AskIfRequired(failure, "Should " + other + " be able to set " + Ticked(name) +
                                            " of " + resource.noun + "?")
               : failure;
  }
  if (compared == 0) return Inconclusive({Cause::kData, "no field that was sent came back"});
  return Pass(Counted(compared, "field") + " agreed");
}

// Twice, since one value may happen to be the user's own default.
Judgement Run(Trial& trial) {
  const int variant = static_cast<int>(trial.random.Below(4));
  Judgement first = Compare(trial, variant);
  return first.verdict == Verdict::kPass ? Compare(trial, variant + 1) : first;
}

extern const Pattern kPattern{"two-users", "equivalence", Propose, Run};

}  // namespace gtest_mr::internal::explore::two_users
