// Where a state decides whether a thing is listed, changing it changes the list.
#include "explore/patterns/comparing.h"
#include "explore/patterns/selecting.h"

namespace gtest_mr::internal::explore {
namespace {
namespace listing_follows_state {

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  Site site = BareSite(trial, list);
  RequireMaking(trial, site);
  const std::string field = trial.BoundText("field");
  site.order.with[field] = trial.Bound("hidden");
  const ThingPtr thing = Make(trial, *list.resource, site.order);
  if (list.resource->updates.empty()) return Withdraw("nothing changes it");
  for (const bool shows : {true, false}) {
    const Json value = trial.Bound(shows ? "shown" : "hidden");
    const Reply write =
        Update(trial, thing, *list.resource->updates[0], Json::Object().With(field, value));
    if (!write->ok() || ValueOf(*Reread(trial, thing), field) != value) {
      return shows ? Withdraw("an update cannot change " + Ticked(field))
                   : Pass("it showed once it was changed");
    }
    Listing listing;
    if (trial.Await(*list.operation, [&] {
          return static_cast<bool>((listing = ReadAll(trial, site)).Find(*thing)) == shows;
        }))
      continue;
    RequireWhole(listing);
    return Fail("once " + FieldIs(*thing->seen, field) + ", the thing is " +
                (shows ? "still unlisted" : "still listed"))
        .Showing("write", write)
        .Showing("list", listing.pages[0], listing.Summary())
        .Since(listing.Column(), shows ? "Contains" : "Lacks", listing.Cell(thing->seen));
  }
  return Pass("it came and went");
}

}  // namespace listing_follows_state
}  // namespace

extern const Pattern kListingFollowsState{"listing-follows-state", "sets", nullptr,
                                          listing_follows_state::Run};

}  // namespace gtest_mr::internal::explore
