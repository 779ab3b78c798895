// Values in a body that reach beyond the record itself. `schema` is that of one member.
#pragma once

#include <string_view>

#include "gtest_mr/json/json.h"
#include "gtest_mr/openapi/document.h"

namespace gtest_mr::internal {

struct Assignment {
  std::string_view name;
  std::string_view description;
  const Json& value;  // no object or array
  bool is_choice;     // one of the values that the document lists
};

// As `"isAdmin": true` or `"role": "superuser"`.
bool AsksForAdminRights(const Assignment& assignment);

// As `"isDefault": true`: only one record can have it, so an older one would lose it. The prose of
// any write to such records may say so too.
bool IsExclusive(const Assignment& assignment, const openapi::Document& document,
                 const openapi::Operation& write);
// The same, given the operations whose CollectionPath is that of the write.
bool IsExclusive(const Assignment& assignment,
                 const std::vector<const openapi::Operation*>& on_collection);
std::string_view CollectionPath(std::string_view path);

// The same for an operation, such as POST /addresses/{id}/make-default.
bool IsExclusiveAct(const openapi::Operation& write);

// Whether a switch of that name is exclusive in some services, and not in others.
bool MayBeExclusive(std::string_view name);

}  // namespace gtest_mr::internal
