#include "explore/instances/reading.h"

#include "explore/instances/listing.h"

namespace gtest_mr::internal::explore {

View Read(Trial& trial, const InstancePtr& instance, const std::optional<std::string>& identity) {
  const Resource& resource = *instance->resource;
  if (resource.read != nullptr) {
    Call call = CallOn(trial, *resource.read, instance);
    call.identity = identity.value_or(instance->identity);
    trial.LetSettle(call);
    return EntityOf(trial.Send(call), resource.noun);
  }
  if (resource.home == nullptr) {
    throw Undecided{Cause::kRelation, "no operation reads " + resource.noun, remedy::kObserve};
  }
  ListScope scope = ScopeOfInstance(trial, instance);
  scope.identity = identity.value_or(instance->identity);
  const Listing listing = TryReadAll(trial, scope, resource.home->widest);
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
