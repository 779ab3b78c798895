// One record of a service, as the run knows it.
#pragma once

#include "explore/domain/domain.h"
#include "service/addresses.h"

namespace gtest_mr::internal::explore {

// One instance of a resource.
struct Instance {
  const Resource* resource = nullptr;
  std::shared_ptr<Instance> parent{};
  std::string identity{};
  Address address{};
  std::string marker{};
  Json sent = Json::Object();  // the fields that the run last gave it
  Reply created{};
  View seen{};  // as its owner last read it, or else as its create answered
  bool is_own = false;
  bool is_shared = false;  // it stays until the run ends
  bool is_readable = true;
  bool is_gone = false;
  bool may_be_gone = false;  // then its id may have gone to another instance
  bool was_deleted = false;  // its DELETE succeeded
  bool was_changed = false;  // then its address may have changed too
};

using InstancePtr = std::shared_ptr<Instance>;

// Parents and list items that are made once, and removed at the end.
struct SharedInstances {
  std::map<std::string, std::vector<InstancePtr>> by_key;
  std::vector<InstancePtr> instances;
  std::vector<InstancePtr> finished;  // those of them that no worker is still changing
  // Those that were made together, with the writes that made them.
  std::vector<std::pair<std::vector<InstancePtr>, std::vector<Reply>>> batches;
};

// The instance in a reply, also inside an envelope that only its fields give away.
View EntityOf(const Reply& reply, const Resource& resource);

// What a view of the instance shows, with its id if that stands beside an envelope.
Json RecordOf(const Instance& instance, const View& view);

// The instance itself or the ancestor that is of that kind; or null.
InstancePtr AncestorOf(InstancePtr instance, const Resource* kind);
// The value by which others name the instance: the member `key`, or by default its id.
Json KeyFor(const Instance& instance, const std::string& key);
// Empty if it has no address.
std::string PathOfInstance(const Instance& instance);
Address AddressOf(const Call& call);

}  // namespace gtest_mr::internal::explore
