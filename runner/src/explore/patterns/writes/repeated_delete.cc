// A deleted instance is gone, stays gone when it is deleted again, and takes no other with it.
#include "explore/instances/cleanup.h"
#include "explore/instances/tombstones.h"
#include "explore/patterns/comparing.h"

namespace gtest_mr::internal::explore {
namespace {
namespace repeated_delete {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    if (resource->remove == nullptr) continue;
    proposals.On(*resource, "", "deleting twice is the same as deleting once",
                 {resource->create, resource->remove, ReaderOf(*resource)});
  }
}

Judgement Run(Trial& trial) {
  const Resource& resource = trial.resource();
  const InstancePtr older = Make(trial, resource);
  const InstancePtr instance = Make(trial, resource);
  const InstancePtr newer = Make(trial, resource);
  const View before = Reread(trial, instance);
  View read;
  const auto is_gone = [&] { return ShowsGone(read = Read(trial, instance), *before); };
  const auto is_another = [&] { return read && !IsSameInstance(*before, *read, resource.noun); };

  const Reply first = Delete(trial, instance);
  if (!first->ok()) throw Refusal(*first);
  if (!trial.Await(*resource.remove, is_gone) && !is_another()) {
    if (!read) throw Refusal(*read.reply);
    return Fail("a deleted thing can still be read")
        .Showing("delete", first)
        .Showing("read", read.reply, Brief(*read))
        .RootedIn(resource.Kind() + " is not deleted")
        .Since(StatusOf(read.reply), "IsRefused");
  }
  // A second DELETE must not reach what another client has made under the same id.
  if (is_another())
    throw Undecided{Cause::kEnvironment, "its id was given to another thing at once",
                    "run it while no other client writes"};
  if (read)
    trial.Refined("a deleted thing stays, and " + FieldIs(*read, TombstoneField(*before, *read)));

  const Reply second = Delete(trial, instance);
  if (!is_gone() && read && !is_another()) {
    return Fail("deleting a thing again brings it back")
        .Showing("source", first)
        .Showing("follow-up", second)
        .Showing("read", read.reply, Brief(*read))
        .Since(StatusOf(read.reply), "IsRefused");
  }
  if (read.reply->status() >= 500) throw Refusal(*read.reply);
  for (const InstancePtr& bystander : {older, newer}) {
    const View other = Read(trial, bystander);
    if (other.reply->status() >= 500) throw Refusal(*other.reply);
    if (!ShowsGone(other, *bystander->seen)) continue;
    return Fail("deleting one thing twice removes another")
        .Showing("source", first)
        .Showing("follow-up", second)
        .Showing("read", other.reply)
        .Since(StatusOf(other.reply), "IsSuccess");
  }
  return Pass("it stayed gone; the second DELETE answered " + std::to_string(second->status()));
}

}  // namespace repeated_delete
}  // namespace

extern const Pattern kRepeatedDelete{"repeated-delete", "writes", repeated_delete::Propose,
                                     repeated_delete::Run};

}  // namespace gtest_mr::internal::explore
