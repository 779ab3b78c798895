// A deleted instance leaves its list, and the others stay. It may stay as a tombstone, if a state says
// so.
#include "explore/instances/cleanup.h"
#include "explore/instances/tombstones.h"
#include "explore/patterns/comparing.h"
#include "explore/patterns/selecting.h"

namespace gtest_mr::internal::explore {
namespace {
namespace collection_delete {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    const Resource* const resource = list.resource;
    if (resource == nullptr || resource->create == nullptr || resource->remove == nullptr) continue;
    proposals.On(list, "", "a deleted thing leaves the list", Json::Object(),
                 {resource->create, resource->remove});
  }
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const Resource& resource = *list.resource;
  const ListScope scope = BareScope(trial, list);
  RequireMaking(trial, scope);
  const InstancePtr bystander = Make(trial, resource, scope.options);
  const InstancePtr instance = Make(trial, resource, scope.options);
  Make(trial, resource, scope.options);
  Listing source;
  if (!trial.AwaitBriefly(*list.operation, [&] {
        return static_cast<bool>((source = ReadAll(trial, scope)).Find(*instance));
      })) {
    RequireWhole(source);
    return Inconclusive({Cause::kData, "the thing was not listed before it was deleted"});
  }
  const View before = source.Find(*instance);
  const Reply removal = Delete(trial, instance);
  if (!removal->ok()) throw Refusal(*removal);

  const std::string promise =
      SentenceSaying(ProseOf(*resource.remove) + "\n\n" + ProseOf(*list.operation),
                     "no longer listed|no longer appear|not listed|left out|excluded|hidden from");
  Listing follow_up;
  View after;
  const auto has_left = [&] {
    after = (follow_up = ReadAll(trial, scope)).Find(*instance);
    return !after || (promise.empty() && !TombstoneField(*before, *after).empty());
  };
  if (!trial.Await(*list.operation, has_left)) {
    return Fail("a deleted thing is still listed")
        .Showing("delete", removal)
        .Showing("list", after.reply, follow_up.Summary())
        .Saying("still there: " + Brief(*after))
        .RootedIn(resource.Kind() + " is not deleted")
        .Since(follow_up.Column(), "Lacks", source.Cell(before));
  }
  if (after)
    trial.Refined("a deleted thing stays listed, and " +
                  FieldIs(*after, TombstoneField(*before, *after)));
  if (source.Find(*bystander) && follow_up.is_whole && !follow_up.Find(*bystander)) {
    return Fail("deleting one thing takes another off the list")
        .Showing("delete", removal)
        .Showing("list", follow_up.pages[0], follow_up.Summary())
        .Saying("missing: " + Brief(*bystander->seen))
        .Since(follow_up.Column(), "Contains", source.Cell(bystander->seen));
  }
  return Pass("it left, and the others stayed");
}

}  // namespace collection_delete
}  // namespace

extern const Pattern kCollectionDelete{"collection-delete", "sets", collection_delete::Propose,
                                       collection_delete::Run};

}  // namespace gtest_mr::internal::explore
