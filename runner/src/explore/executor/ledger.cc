#include "explore/executor/ledger.h"

#include <algorithm>
#include <random>

#include "explore/analyst/shapes.h"
#include "explore/model/path_templates.h"
#include "explore/model/values.h"
#include "gtest_mr/support/hash.h"
#include "gtest_mr/support/text.h"
#include "rest/entities.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kNonceLetters = 6;
constexpr std::size_t kSerialLetters = 4;
constexpr std::size_t kMarkerBytes = 2 + kNonceLetters + kSerialLetters;

std::string Letters(std::uint64_t number, std::size_t count) {
  std::string letters(count, 'a');
  for (; count-- > 0; number /= 26) letters[count] = static_cast<char>('a' + number % 26);
  return letters;
}

// The id that a body gives its thing, or null.
const Json* IdInBody(const Call& call, const Resource& resource) {
  const Json* const fields =
      call.body ? call.body->FindAt(BodyShape(*call.operation, resource.noun).envelope) : nullptr;
  if (fields == nullptr || !fields->IsObject()) return nullptr;
  for (const auto& [name, value] : fields->Members()) {
    if (IsOwnIdName(name, resource.noun)) return &value;
  }
  return nullptr;
}

}  // namespace

std::string PathAt(std::string_view path_template, const Address& address) {
  std::string path(path_template);
  std::size_t open = 0;
  for (const Json& value : address) {
    open = path.find('{', open);
    if (open == std::string::npos) break;
    path.replace(open, path.find('}', open) - open + 1, PercentEncoded(value.Text()));
  }
  if (path.ends_with('/')) path.pop_back();
  return path;
}

Address AddressOf(const Call& call) {
  Address address;
  for (const std::string& name : ParametersOf(call.operation->path)) {
    address.push_back(ValueOf(call.parameters, name));
  }
  return address;
}

Ledger::Ledger(const Domain& domain)
    : domain_(domain),
      nonce_("mr" + Letters(std::random_device()(), kNonceLetters)),
      nonces_{nonce_} {}

std::string Ledger::NewMarker() {
  // A stride, so that the order of names is not the order of creation.
  constexpr std::uint64_t kStride = 282'427;
  return nonce_ + Letters(++markers_ * kStride, kSerialLetters);
}

std::int64_t Ledger::NewNumber() {
  constexpr std::uint64_t kBillion = 1'000'000'000;
  const auto number = static_cast<std::int64_t>(kBillion + HashText(NewMarker()) % kBillion);
  const std::lock_guard lock(mutex_);
  numbers_.insert(number);
  return number;
}

std::string Ledger::MarkerIn(std::string_view text) const {
  const std::string lower = Lowercase(text);
  const std::lock_guard lock(mutex_);
  for (const std::string& nonce : nonces_) {
    const std::size_t at = lower.find(nonce);
    if (at != std::string::npos) return lower.substr(at, kMarkerBytes);
  }
  return "";
}

void Ledger::InheritFrom(const std::string& nonce) {
  const std::lock_guard lock(mutex_);
  if (nonce.size() == nonce_.size()) nonces_.push_back(nonce);
}

void Ledger::CompareCreations(const Resource& resource, const Json& first, const Json& second) {
  const std::lock_guard lock(mutex_);
  if (!IsSameThing(first, second, resource.noun)) always_new_.insert(&resource);
}

bool Ledger::MakesOnlyNewThings(const Resource& resource) const {
  const std::lock_guard lock(mutex_);
  return always_new_.contains(&resource);
}

bool Ledger::Claim(const Resource& resource, const Address& address, const Record& proof,
                   const std::string& marker) {
  const std::string path = PathAt(resource.item_path, address);
  const std::lock_guard lock(mutex_);
  const bool is_marked =
      !MarkerIn(marker).empty() && (HasText(proof.text(), marker) || HasText(path, marker));
  const bool is_own = proof.ok() && (is_marked || IsAtOrBelowOwn(WithoutLastSegment(path)) ||
                                     always_new_.contains(&resource));
  if (is_own && !path.empty()) own_[path] = {resource.Kind(), address};
  return is_own;
}

void Ledger::Release(const Resource& resource, const Address& address) {
  const std::lock_guard lock(mutex_);
  own_.erase(PathAt(resource.item_path, address));
}

bool Ledger::IsAtOrBelowOwn(std::string path) const {
  // "/orders/7:cancel" is about "/orders/7".
  for (; !path.empty(); path.resize(path.find_last_of("/:"))) {
    if (own_.contains(path)) return true;
  }
  return false;
}

bool Ledger::NamesOnlyOwnThing(const Call& call, const Resource& resource) const {
  const Json* const id = IdInBody(call, resource);
  if (id == nullptr) return call.operation == resource.create;
  return numbers_.contains(*id) || !MarkerIn(id->Text()).empty() ||
         std::ranges::any_of(own_, [&](const auto& own) {
           return own.second.first == resource.Kind() && own.second.second.back() == *id;
         });
}

bool Ledger::Permits(const Call& call) const {
  const Operation& operation = *call.operation;
  const Address address = AddressOf(call);
  const std::string path = PathAt(operation.path, address);
  const Role role = domain_.RoleOf(operation);
  const std::lock_guard lock(mutex_);
  if (role == Role::kCreate || role == Role::kChange) {
    for (const Resource& resource : domain_.resources) {
      const bool creates = resource.create == &operation;
      if (!creates && resource.remove != &operation &&
          std::ranges::count(resource.updates, &operation) == 0) {
        continue;
      }
      if (OutlineOf(operation.path) != resource.Kind()) return NamesOnlyOwnThing(call, resource);
      return own_.contains(path) || (creates && !MarkerIn(address.back().Text()).empty());
    }
  }
  if (IsAtOrBelowOwn(path)) return true;
  // On a list of the caller's, such as favourites, an own thing may come and go.
  const auto membership = std::ranges::find_if(domain_.memberships, [&](const Membership& each) {
    return each.add == &operation || each.remove == &operation;
  });
  if (membership == domain_.memberships.end() || membership->list->holder != nullptr) return false;
  const Resource* const member = membership->member.resource;
  return member != nullptr && own_.contains(PathAt(member->item_path, address));
}

}  // namespace gtest_mr::internal::explore
