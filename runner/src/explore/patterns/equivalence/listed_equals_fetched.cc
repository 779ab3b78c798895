// A listed item has the same fields as when it is fetched, also just after a change.
#include <algorithm>

#include "explore/analyst/shapes.h"
#include "explore/crafter/fields.h"
#include "explore/crafter/id_flow.h"
#include "explore/model/path_templates.h"
#include "explore/patterns/comparing.h"
#include "explore/patterns/selecting.h"

namespace gtest_mr::internal::explore {
namespace {
namespace listed_equals_fetched {

constexpr std::size_t kMostItems = 4;

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    if (list.resource == nullptr || list.resource->read == nullptr) continue;
    proposals.On(list, "", "a listed item equals the fetched one", Json::Object(),
                 {list.resource->read});
  }
}

// A list may give less of an item, where the document does not say that they are the same.
bool IsLawfullyLess(const List& list, const std::string& name, const View& listed,
                    const View& fetched) {
  const Json* const value = FieldOf(*listed, name);
  const Field* const field = list.item.Find(name);
  if (FieldOf(*fetched, name) == nullptr) return true;
  if (value == nullptr || value->IsNull()) {
    const bool is_written =
        list.resource->body.Find(name) != nullptr && IsSameSchema(list.item, list.resource->entity);
    return field == nullptr || (!field->required && !is_written);
  }
  return value->IsString() && field != nullptr &&
         HasWord(field->description, "excerpt truncated shortened preview first");
}

// By its id alone if need be, since its name may be what differs.
View Listed(Trial& trial, const Site& site, const Thing& thing) {
  const Listing listing = ReadAll(trial, site, Widest(*site.list));
  if (View same = listing.Find(thing)) return same;
  const std::string id = IdFieldOf(*thing.seen, thing.resource->noun);
  std::vector<View> items = listing.items;
  std::erase_if(items, [&](const View& item) {
    return id.empty() || ValueOf(*item, id) != ValueOf(*thing.seen, id);
  });
  // An address from a Location header is text.
  const bool is_its_id =
      items.size() == 1 && ValueOf(*thing.seen, id).Text() == thing.address.back().Text();
  return is_its_id ? items[0] : View();
}

std::optional<Judgement> Compare(Trial& trial, const Site& site, const ThingPtr& thing,
                                 std::size_t& compared) {
  const List& list = *site.list;
  std::set<std::string> skipped = VolatileFields(trial, thing);
  const View listed = Listed(trial, site, *thing);
  if (!listed) return std::nullopt;
  const View before = thing->seen;
  const View fetched = Reread(trial, thing);
  for (const std::string& name : ChangedFields(trial, *before, *fetched, skipped))
    skipped.insert(name);
  ++compared;
  for (const std::string& name : ChangedFields(trial, *listed, *fetched, skipped)) {
    if (IsLawfullyLess(list, name, listed, fetched)) continue;
    const auto has_caught_up = [&] {
      const View again = Listed(trial, site, *thing);
      return again && ValueOf(*again, name) != ValueOf(*listed, name);
    };
    if (trial.Await(*list.operation, has_caught_up)) continue;
    return Fail(Ticked(name) + " differs between the list and the item")
        .Showing("list", listed.reply, FieldIs(*listed, name))
        .Showing("item", fetched.reply, FieldIs(*fetched, name))
        .RootedIn(list.resource->Kind() + " is listed with another " + name)
        .Since(
            Listing{&list, {listed.reply}, {listed}, WithoutLastSegment((*listed).Place())}.Column(
                name),
            "Contains", At(fetched, name));
  }
  return std::nullopt;
}

// One that has been listed, and is then changed.
ThingPtr ChangedThing(Trial& trial, const Site& site, const Operation& update) {
  const Resource& resource = *site.list->resource;
  ThingPtr thing = Make(trial, resource, site.order);
  ReadAll(trial, site, Widest(*site.list));

  Json changes = Json::Object();
  for (const Field& field : QuietFields(trial.domain, resource, update)) {
    // Another reference might take it off the list.
    if ((IsFreeText(field) || field.IsNumber()) && !site.order.with.Has(field.name))
      changes = Merged(changes, ChangeOf(trial, thing, update, field));
  }
  Update(trial, thing, update, changes);
  Reread(trial, thing);
  return thing;
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const Site site = StockedSite(trial, list);
  std::vector<ThingPtr> things;
  things.reserve(site.stock.size());
  for (const ThingPtr& own : site.stock) things.push_back(std::make_shared<Thing>(*own));
  if (things.empty()) {
    for (const View& item : ReadPage(trial, site, Widest(list)).items) {
      if (things.size() == kMostItems) break;
      things.push_back(ThingAt(trial, *list.resource, site.holder, item, site.identity));
    }
  }
  // The last of the stock lack their optional fields, or have moved on to other states.
  if (things.size() > 2 * kMostItems)
    things.erase(things.begin() + kMostItems, things.end() - kMostItems);
  for (const Operation* const update : list.resource->updates) {
    if (site.can_make && trial.executor.Allows(update))
      things.push_back(ChangedThing(trial, site, *update));
  }
  std::size_t compared = 0;
  for (const ThingPtr& thing : things) {
    if (thing == nullptr) continue;
    if (std::optional<Judgement> failure = Compare(trial, site, thing, compared)) return *failure;
  }
  if (compared == 0) throw TooLittle(trial, site, "the list had no item that could be fetched");
  return Pass(Counted(compared, "item") + " agreed");
}

}  // namespace listed_equals_fetched
}  // namespace

extern const Pattern kListedEqualsFetched{"listed-equals-fetched", "equivalence",
                                          listed_equals_fetched::Propose,
                                          listed_equals_fetched::Run, /*writes=*/false};

}  // namespace gtest_mr::internal::explore
