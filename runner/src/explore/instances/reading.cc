// Reading instances that exist.
#include "explore/analyst/shapes.h"
#include "explore/instances/listing.h"
#include "explore/instances/instances.h"
#include "explore/domain/values.h"
#include "service/entities.h"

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

View Read(Trial& trial, const InstancePtr& instance, const std::optional<std::string>& identity) {
  const Resource& resource = *instance->resource;
  if (resource.read != nullptr) {
    Call call = CallOn(trial, *resource.read, instance);
    call.identity = identity.value_or(instance->identity);
    trial.LetSettle(call);
    return EntityOf(trial.Send(call), resource.noun);
  }
  if (resource.home == nullptr) {
    throw Undecided{Cause::kRelation, "no operation reads " + resource.noun,
                    "name one under `observe` in the config"};
  }
  ListScope scope = ScopeOfInstance(trial, instance);
  scope.identity = identity.value_or(instance->identity);
  const Listing listing = TryReadAll(trial, scope, Widest(*resource.home));
  const View found = listing.Find(*instance);
  return found ? found : View{listing.pages.front()};
}

View Reread(Trial& trial, const InstancePtr& instance) {
  View view = Read(trial, instance);
  if (!view) throw Refusal(*view.reply);
  instance->seen = view;
  return view;
}

}  // namespace gtest_mr::internal::explore
