#include "explore/domain/instance.h"

namespace gtest_mr::internal::explore {

InstancePtr AncestorOf(InstancePtr instance, const Resource* kind) {
  while (instance != nullptr && (kind == nullptr || instance->resource->Kind() != kind->Kind()))
    instance = instance->parent;
  return instance;
}

Json KeyFor(const Instance& instance, const std::string& key) {
  const Json entity = instance.seen ? *instance.seen : Json();
  const std::string field = key.empty()     ? IdFieldOf(entity, instance.resource->noun)
                            : key == "name" ? NameFieldOf(entity)
                                            : key;
  const Json value = ValueOf(entity, field);
  return value.IsNull() && !instance.address.empty() ? instance.address.back() : value;
}

std::string PathOfInstance(const Instance& instance) {
  return instance.address.empty() ? "" : PathAt(instance.resource->item_path, instance.address);
}

Address AddressOf(const Call& call) {
  Address address;
  for (const std::string& name : ParametersOf(call.operation->path)) {
    address.push_back(ValueOf(call.parameters, name));
  }
  return address;
}

}  // namespace gtest_mr::internal::explore
