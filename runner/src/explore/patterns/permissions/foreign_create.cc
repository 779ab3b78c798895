// Another user cannot create an instance below a parent that is closed to them.
#include "explore/patterns/permissions/secrecy.h"

namespace gtest_mr::internal::explore {
namespace {
namespace foreign_create {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    const Resource* const parent = resource->parent;
    if (parent == nullptr || parent->create == nullptr || parent->read == nullptr ||
        !HasUsers(proposals.domain, *parent))
      continue;
    proposals.On(*resource, "other",
                 "another user cannot create one below a private " + Singular(parent->noun),
                 {resource->create, ReaderOf(*resource)}, {{"who", "other"}});
  }
}

Judgement Run(Trial& trial) {
  const Resource& resource = trial.resource();
  const Stranger stranger = StrangerOf(trial);
  const bool is_reserved = !Reservation(trial.domain, resource, *resource.create).empty();
  const InstancePtr parent =
      is_reserved ? NewParentFor(trial, resource) : SecretOptions(trial, resource).parent;
  std::string why = Reservation(trial.domain, resource, *resource.create);
  if (why.empty() && !CanSee(trial, parent, stranger.identity))
    why = "the service hides that " + Singular(parent->resource->noun) + " from " + stranger.name;
  // The owner crafts it and would keep it; only the caller differs.
  const Attempt foreign = TryMake(trial, resource, {.parent = parent, .caller = stranger.identity});
  if (foreign.reply->status() >= 500) throw Refusal(*foreign.reply);
  if (foreign.instance == nullptr || !foreign.instance->is_readable) {
    Make(trial, resource, {.parent = parent});
    return Pass(stranger.name + " got " + std::to_string(foreign.reply->status()) +
                ", and the owner did not");
  }
  Judgement failure = Fail(stranger.name + " can create " + resource.noun + " below " +
                           trial.owner() + "'s " + Singular(parent->resource->noun))
                          .Showing("follow-up", foreign.reply)
                          .Showing("read", foreign.instance->seen.reply)
                          .Since(StatusOf(foreign.reply), "IsRefused");
  return why.empty() ? Excuse(failure, "its parent is open to " + stranger.name)
                     : failure.Saying(why);
}

}  // namespace foreign_create
}  // namespace

extern const Pattern kForeignCreate{"foreign-create", "permissions", foreign_create::Propose,
                                    foreign_create::Run};

}  // namespace gtest_mr::internal::explore
