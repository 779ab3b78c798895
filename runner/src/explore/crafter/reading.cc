// Reading things that exist.
#include "explore/analyst/shapes.h"
#include "explore/crafter/listing.h"
#include "explore/crafter/things.h"
#include "explore/model/values.h"
#include "rest/entities.h"

namespace gtest_mr::internal::explore {

View EntityOf(const Reply& reply, std::string_view noun) {
  if (!reply->ok() || reply->body.IsNull()) return {reply};
  const Json* body = &reply->body;
  if (body->IsArray() && body->size() == 1) body = &(*body)[0];
  const std::string envelope = ReplyEnvelope(*reply->call.operation, noun);
  const Json* const data = body->Find(envelope.empty() ? "data" : envelope);
  const Json* const entity = EntityIn(body, noun);
  if (entity == body && data != nullptr && data->IsObject() && IdFieldOf(*body, noun).empty())
    return {reply, data};
  return {reply, entity != nullptr ? entity : CanBeKey(*body) ? body : nullptr};
}

View Read(Trial& trial, const ThingPtr& thing, const std::optional<std::string>& identity) {
  const Resource& resource = *thing->resource;
  if (resource.read != nullptr) {
    Call call = CallOn(trial, *resource.read, thing);
    call.identity = identity.value_or(thing->identity);
    trial.LetSettle(call);
    return EntityOf(trial.Send(call), resource.noun);
  }
  if (resource.home == nullptr) {
    throw Undecided{Cause::kRelation, "no operation reads " + resource.noun,
                    "name one under `observe` in the config"};
  }
  Site site = SiteOfThing(trial, thing);
  site.identity = identity.value_or(thing->identity);
  const Listing listing = TryReadAll(trial, site, Widest(*resource.home));
  const View found = listing.Find(*thing);
  return found ? found : View{listing.pages.front()};
}

View Reread(Trial& trial, const ThingPtr& thing) {
  View view = Read(trial, thing);
  if (!view) throw Refusal(*view.reply);
  thing->seen = view;
  return view;
}

}  // namespace gtest_mr::internal::explore
