#include "explore/model/domain.h"

#include <algorithm>

#include "explore/model/words.h"
#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/support/error.h"
#include "rest/paths.h"

namespace gtest_mr::internal::explore {
namespace {

template <typename Range, typename Value, typename Member>
auto* FindBy(const Range& range, const Value& value, Member member) {
  const auto found = std::ranges::find(range, value, member);
  return found == range.end() ? nullptr : &*found;
}

std::size_t SharedSegments(const Segments& a, const Segments& b) {
  const auto same = [](std::string_view left, std::string_view right) {
    return left == right || (IsTemplated(left) && IsTemplated(right));
  };
  return static_cast<std::size_t>(std::ranges::mismatch(a, b, same).in1 - a.begin());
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

const Knob* List::Find(std::string_view knob) const { return FindBy(knobs, knob, &Knob::name); }

const Filter& List::FilterOn(std::string_view knob) const {
  const Filter* const filter = FindBy(filters, Find(knob), &Filter::knob);
  if (filter == nullptr) throw Error(operation->Name() + " has no filter " + std::string(knob));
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

std::string OutlineOf(std::string_view path) {
  std::string outline;
  for (const std::string_view segment : SegmentsOf(path)) {
    outline += '/';
    const bool is_bare = segment.starts_with('{') && segment.find('}') == segment.size() - 1;
    outline += is_bare ? "{}" : segment;
  }
  return outline;
}

bool LeadsThrough(std::string_view path, std::string_view start) {
  const Segments wanted = SegmentsOf(start);
  return SharedSegments(SegmentsOf(path), wanted) == wanted.size();
}

std::vector<std::string> ParametersOf(std::string_view path) {
  std::vector<std::string> names;
  for (std::size_t open = path.find('{'); open != std::string_view::npos;
       open = path.find('{', open + 1)) {
    names.emplace_back(path.substr(open + 1, path.find('}', open) - open - 1));
  }
  return names;
}

std::size_t SharedParameters(std::string_view a, std::string_view b) {
  const Segments segments = SegmentsOf(a);
  std::size_t count = 0;
  for (std::size_t at = SharedSegments(segments, SegmentsOf(b)); at-- > 0;) {
    count += static_cast<std::size_t>(std::ranges::count(segments[at], '{'));
  }
  return count;
}

std::string WithoutLastSegment(std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  const std::size_t slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "" : path.substr(0, slash));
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
