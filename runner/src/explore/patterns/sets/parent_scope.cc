// A thing is listed, and can be read, only below its own parent.
#include "explore/model/path_templates.h"
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore {
namespace {
namespace parent_scope {

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    const Resource* const parent = resource->parent;
    if (parent == nullptr || parent->create == nullptr || resource->home == nullptr ||
        resource->home->holder != parent)
      continue;
    proposals.On(*resource, "", "it does not show below another parent",
                 {resource->create, resource->home->operation, resource->read});
  }
}

Judgement Run(Trial& trial) {
  const Resource& resource = trial.resource();
  const ThingPtr thing = Make(trial, resource);
  if (thing->marker.empty())
    return Inconclusive(
        {Cause::kData, "it has no field for a marker, to tell it from another parent's"});
  // Beside the first, so that only the innermost parameter differs.
  const ThingPtr stranger = NewParentFor(trial, resource, {.parent = thing->parent->parent});
  const auto misplaced = std::make_shared<Thing>(*thing);
  misplaced->parent = stranger;
  const std::size_t shared = SharedParameters(resource.item_path, resource.parent->item_path);
  for (std::size_t at = 0; at < shared; ++at) misplaced->address[at] = stranger->address[at];

  std::vector<Reply> replies =
      ReadAll(trial, SiteOfThing(trial, misplaced), Widest(*resource.home)).pages;
  if (resource.read != nullptr && misplaced->address != thing->address)
    replies.push_back(Read(trial, misplaced).reply);
  for (const Reply& reply : replies) {
    if (!reply->ok() || !HasText(reply->text(), thing->marker)) continue;
    return Fail("a thing shows below another " + Singular(resource.parent->noun) + " than its own")
        .Showing("create", thing->created)
        .Showing("follow-up", reply, "has " + thing->marker)
        .Since(TextOf(reply), "LacksSubstr", Constant(thing->marker));
  }
  if (!ReadAll(trial, SiteOfThing(trial, thing), Widest(*resource.home)).Find(*thing) &&
      (resource.read == nullptr || misplaced->address == thing->address))
    return Inconclusive({Cause::kData, "its own parent does not list it either"});
  return Pass("another parent did not have it");
}

}  // namespace parent_scope
}  // namespace

extern const Pattern kParentScope{"parent-scope", "sets", parent_scope::Propose, parent_scope::Run};

}  // namespace gtest_mr::internal::explore
