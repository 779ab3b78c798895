#include "explore/domain/instance.h"

namespace gtest_mr::internal::explore {

View EntityOf(const Reply& reply, const Resource& resource) {
  View entity = EntityOf(reply, resource.noun);
  if (!entity || !(*entity).IsObject()) return entity;
  const Shape& known = resource.body.fields.empty() ? resource.entity : resource.body;
  const auto count_in = [&](const Json& object) {
    return std::ranges::count_if(known.fields, [&](const Field& field) {
      return !IsOwnIdName(field.name, resource.noun) && FieldOf(object, field.name) != nullptr;
    });
  };
  if (count_in(*entity) > 0) return entity;
  View best = entity;
  std::ptrdiff_t best_rank = 0;
  for (const auto& [name, member] : (*entity).Members()) {
    const std::ptrdiff_t rank = RankAsEnvelope(name, resource.noun, count_in(member));
    if (rank > best_rank) std::tie(best.value, best_rank) = std::pair(&member, rank);
  }
  return best;
}

Json RecordOf(const Instance& instance, const View& view) {
  if (!(*view).IsObject()) return *view;
  Json record = Flattened(*view);
  const std::string& noun = instance.resource->noun;
  if (view.reply == nullptr || instance.address.empty() ||
      IsOwnIdName(IdFieldOf(record, noun), noun))
    return record;
  const std::string id = IdFieldOf(view.reply->body, noun);
  // Only its address tells the record's id from that of the request.
  if (IsOwnIdName(id, noun) &&
      ValueOf(view.reply->body, id).Text() == instance.address.back().Text())
    record[id] = ValueOf(view.reply->body, id);
  return record;
}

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
