// What can be told of a thing from its JSON. `noun` says what kind it is: "orders".
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "service/fields.h"

namespace gtest_mr::internal {

// "id", "uuid" or "orderID", but not "customer_id".
bool IsOwnIdName(std::string_view name, std::string_view noun);

// Text or a whole number.
bool CanBeKey(const Json& value);

// The object that describes the thing: the body itself, or what an envelope holds. Or null.
const Json* EntityIn(const Json* body, std::string_view noun);

// A copy of that; {"id": value} for a bare value; else an empty object.
Json EntityFrom(const Json* body, std::string_view noun);

// The things in a reply or a body that holds several: an array, or an envelope around one.
std::vector<const Json*> EntitiesIn(const Json& body, std::string_view noun);

// A member, however its name is spelt; or null.
const Json* MemberLike(const Json& object, std::string_view name);

// What tells it from others of its kind: its id, or else its name.
struct EntityKey {
  std::string field;  // "id" for any spelling of that
  std::string value;

  auto operator<=>(const EntityKey&) const = default;
};

std::optional<EntityKey> EntityKeyOf(const Json& entity, std::string_view noun);

// All the keys of the things in a list, or of one thing.
std::set<EntityKey> KeysIn(const Json& body, std::string_view noun);

// Whether the value is in the body as text, as an id or in a list.
bool RefersTo(const Json& body, const std::string& value);

// Whether most plain members of `entity`, and two at least, are the same in `other`.
bool Resembles(const Json& entity, const Json& other);

// The member that best tells an instance from others of its kind, and the one that names it; or
// empty.
std::string IdFieldOf(const Json& entity, std::string_view noun);
std::string NameFieldOf(const Json& entity);

// Its id and its name, since some services give several instances one id; else all of it.
std::string KeyOf(const Json& item, std::string_view noun);

// Whether two forms of an instance, such as a listed and a fetched one, stand for the same.
bool IsSameInstance(const Json& a, const Json& b, std::string_view noun);

}  // namespace gtest_mr::internal
