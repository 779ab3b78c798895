#include "explore/domain/domain.h"

#include "gtest_mr/http/secret_names.h"

namespace gtest_mr::internal::explore {

std::string Resource::Kind() const { return item_path.empty() ? name : OutlineOf(item_path); }

bool Resource::IsBelow(const Resource& other) const {
  return parent != nullptr && (parent->Kind() == other.Kind() || parent->IsBelow(other));
}

bool Resource::Shows(const Field& field) const {
  const Field* const shown = entity.Find(field.name);
  if (field.schema->write_only || IsSecretName(field.name)) return false;
  return shown == nullptr ? entity.is_open : !shown->schema->write_only;
}

std::vector<Field> Resource::WritableFields(const Operation& update) const {
  std::vector<Field> fields = update_inputs.at(&update).fields;
  std::erase_if(fields, [](const Field& field) { return !field.Is(trait::kWritable); });
  return fields;
}

const Operation* Resource::UpdateWith(const std::string& field) const {
  const auto found = std::ranges::find_if(updates, [&](const Operation* update) {
    return update_inputs.at(update).Find(field) != nullptr;
  });
  return found == updates.end() ? nullptr : *found;
}

const Operation* Resource::Shower() const {
  return read != nullptr || home == nullptr ? read : home->operation;
}

const ListParameter* List::Find(std::string_view parameter) const {
  return FindBy(parameters, parameter, &ListParameter::name);
}

bool Forbids(const Action& action, const Json& state) { return IsIn(state, action.forbidden); }

Domain::Domain(Description description) : Description(std::move(description)) {}

const Operation* Domain::FindOperation(std::string_view name) const {
  return OperationFor(document.Find(name));
}

const Operation* Domain::OperationFor(const openapi::Operation* described) const {
  return described == nullptr
             ? nullptr
             : &operations[static_cast<std::size_t>(described - document.operations.data())];
}

const Resource* Domain::FindResource(std::string_view name) const {
  return FindBy(resources, name, &Resource::name);
}

const List* Domain::FindList(std::string_view name) const {
  return FindBy(lists, name, &List::name);
}

const Resource* Domain::CreatedBy(const Operation& operation) const {
  return FindBy(resources, &operation, &Resource::create);
}

const Resource* Domain::HolderOf(std::string_view path) const {
  const Resource* best = nullptr;
  for (const Resource& resource : resources) {
    if (resource.item_path.empty() || !LeadsThrough(path, resource.item_path)) continue;
    if (best == nullptr || !LeadsThrough(best->item_path, resource.item_path)) best = &resource;
  }
  return best;
}

std::vector<Field> Domain::FieldsOf(const Resource* owner, const Schema& object) const {
  std::vector<Field> fields;
  fields.reserve(object.properties.size());
  for (const Schema::Property& property : object.properties)
    fields.push_back(reader->FieldOf(owner, property.name, property.schema, property.required, ""));
  return fields;
}

ValuesOf Domain::GeneratorFor(const Schema& schema) const {
  const std::lock_guard lock(mutex_);
  return generators_.try_emplace(&schema, schema).first->second;
}

std::string ProseOf(const openapi::Operation& operation) {
  return operation.summary + "\n\n" + operation.description;
}

}  // namespace gtest_mr::internal::explore
