#include "explore/domain/domain.h"

#include <algorithm>

#include "service/paths.h"
#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/support/error.h"
#include "service/paths.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

template <typename Range, typename Value, typename Member>
auto* FindBy(const Range& range, const Value& value, Member member) {
  const auto found = std::ranges::find(range, value, member);
  return found == range.end() ? nullptr : &*found;
}

}  // namespace

bool Field::IsText() const {
  return schema->Is(Schema::kString) && values.empty() && schema->format.empty() && !IsTime();
}

bool Field::IsTime() const {
  if (!schema->Is(Schema::kString) || !values.empty()) return false;
  if (!schema->format.empty()) return schema->format.starts_with("date");
  return EndsWithWord(name, "at date datetime timestamp") ||
         SaysAny(description, "RFC 3339|RFC3339|ISO 8601|YYYY-MM-DD");
}

std::vector<Json> Field::Choices() const {
  return IsFlag() ? std::vector<Json>{Json(true), Json(false)} : values;
}

const Field* Shape::Find(std::string_view name) const { return FindBy(fields, name, &Field::name); }

std::string Resource::Kind() const { return item_path.empty() ? name : OutlineOf(item_path); }

bool Resource::IsBelow(const Resource& other) const {
  return parent != nullptr && (parent->Kind() == other.Kind() || parent->IsBelow(other));
}

bool Resource::Shows(const Field& field) const {
  const Field* const shown = entity.Find(field.name);
  if (field.schema->write_only || IsSecretName(field.name)) return false;
  return shown == nullptr ? entity.is_open : !shown->schema->write_only;
}

const ListParameter* List::Find(std::string_view parameter) const { return FindBy(parameters, parameter, &ListParameter::name); }

const Filter& List::FilterOn(std::string_view parameter) const {
  const Filter* const filter = FindBy(filters, Find(parameter), &Filter::parameter);
  if (filter == nullptr) throw Error(operation->Name() + " has no filter " + std::string(parameter));
  return *filter;
}

bool Forbids(const Action& action, const Json& state) {
  return std::ranges::count(action.forbidden, state) > 0;
}

const Resource* Domain::FindResource(std::string_view name) const {
  return FindBy(resources, name, &Resource::name);
}

const List* Domain::FindList(std::string_view name) const {
  return FindBy(lists, name, &List::name);
}

const Membership* Domain::MembershipOf(const List& list) const {
  return FindBy(memberships, &list, &Membership::list);
}

const StateMachine* Domain::MachineOf(const Resource& resource) const {
  return FindBy(machines, &resource, &StateMachine::resource);
}

const Pricing* Domain::PricingOf(const Resource& resource) const {
  return FindBy(pricings, &resource, &Pricing::resource);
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

Role Domain::RoleOf(const Operation& operation) const {
  const auto found = roles.find(&operation);
  if (found != roles.end()) return found->second;
  return operation.method == "GET" || operation.method == "HEAD" ? Role::kRead : Role::kOther;
}

std::string ProseOf(const Operation& operation) {
  return operation.summary + "\n\n" + operation.description;
}

bool Field::IsEpoch() const {
  return schema->Is(Schema::kInteger) &&
         (HasWord(schema->format, "unix epoch") || HasWord(description, "unix epoch") ||
          SaysAny(description, "since 1970"));
}

}  // namespace gtest_mr::internal::explore
