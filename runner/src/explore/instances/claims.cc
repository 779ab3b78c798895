#include "explore/instances/claims.h"

#include "explore/instances/run_context.h"

namespace gtest_mr::internal::explore {

bool IsRecognised(Trial& trial, const Instance& instance, const View& read) {
  return trial.ledger.ownership().Recognises(trial.ledger.KeysOf(*instance.resource),
                                             PathOfInstance(instance), RecordOf(instance, read));
}

void Own(Trial& trial, const InstancePtr& instance, const View& read) {
  const Resource& resource = *instance->resource;
  const Json record = RecordOf(*instance, read);
  instance->is_own = true;
  trial.ledger.ownership().Claim(PathOfInstance(*instance), record);
  trial.Keep(instance);
  trial.knowledge.With([&](Facts& facts) {
    facts.ever_made.emplace(resource.Kind(), trial.ledger.KeysOf(resource).IdOf(record));
  });
  Journalise(trial, *instance, record);
}

void Journalise(Trial& trial, const Instance& instance, const Json& record) {
  if (instance.address.empty()) return;
  Json entry = {{"made", instance.resource->name},
                {"address", instance.address},
                {"identity", instance.identity}};
  if (!trial.ledger.ownership().HasMarker(record.Dump()))
    entry["fingerprint"] = FingerprintOfRecord(record);
  trial.context.executor.journal().Add(entry);
}

Json PlaceOfCreate(const Instance& instance, const std::string& identity) {
  return {{"making", instance.resource->name},
          {"address", instance.parent == nullptr ? Address() : instance.parent->address},
          {"identity", identity}};
}

void AddStray(Trial& trial, Stray stray) {
  trial.knowledge.With([&](Facts& facts) { facts.strays.push_back(std::move(stray)); });
}

}  // namespace gtest_mr::internal::explore
