// Another user cannot create an instance below a parent that is closed to them.
#include "explore/patterns/permissions/secrecy.h"

namespace gtest_mr::internal::explore::foreign_create {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    const Resource* const parent = resource->parent;
    if (parent == nullptr || parent->create == nullptr || parent->read == nullptr ||
        !parent->Is(trait::kHasUsers))
      continue;
    proposals.On(*resource, "other",
                 "another user cannot create one below a private " + Singular(parent->noun),
                 {resource->create, resource->Shower()}, {{"who", "other"}});
  }
}

Judgement Run(Trial& trial) {
  const Resource& resource = trial.resource();
  const Stranger stranger = StrangerOf(trial);
  const bool is_reserved = !Reservation(resource, *resource.create).empty();
  const InstancePtr parent =
      is_reserved ? NewParentFor(trial, resource) : SecretOptions(trial, resource).parent;
  std::string why = Reservation(resource, *resource.create);
  if (why.empty() && !CanSee(trial, parent, stranger.identity))
    why = "the service hides that " + Singular(parent->resource->noun) + " from " + stranger.name;
  // The owner crafts it and would keep it; only the caller differs.
  const Attempt foreign = TryMake(trial, resource, {.parent = parent, .caller = stranger.identity});
  Unbroken(foreign.reply);
  Judgement failure = Expect(StatusOf(foreign.reply), Match::kIsRefused);
  // Some services say yes, and make nothing.
  if (!failure.failed() || foreign.instance == nullptr || !foreign.instance->is_readable) {
    Make(trial, resource, {.parent = parent});
    return Pass(stranger.name + " got " + foreign.reply->StatusText() + ", and the owner did not");
  }
  failure
      .Meaning(stranger.name + " can create " + resource.noun + " below " + trial.owner() + "'s " +
               Singular(parent->resource->noun))
      .Showing("follow-up", foreign.reply)
      .Showing("read", foreign.instance->seen.reply);
  return why.empty() ? Excuse(failure, "its parent is open to " + stranger.name)
                     : failure.Saying(why);
}

extern const Pattern kPattern{"foreign-create", "permissions", Propose, Run};

}  // namespace gtest_mr::internal::explore::foreign_create
