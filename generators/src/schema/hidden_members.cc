#include "gtest_mr/schema/hidden_members.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "gtest_mr/support/error.h"
#include "schema/formats.h"
#include "schema/pattern/pattern.h"

namespace gtest_mr::internal {
namespace {

// All that describe one value. As a set, they keep nested alternatives from multiplying.
using SchemaSet = std::set<const Schema*>;

// Each alternative has its parent's keywords, so the innermost say everything.
SchemaSet InnermostOf(const SchemaSet& schemas, const Json& value, const FitsAlternative& fits) {
  SchemaSet innermost;
  SchemaSet seen;
  std::vector<const Schema*> waiting(schemas.begin(), schemas.end());
  while (!waiting.empty()) {
    const Schema* const schema = waiting.back();
    waiting.pop_back();
    if (schema == nullptr || !seen.insert(schema).second) continue;
    const std::vector<Schema::Alternative>& all = schema->alternatives;
    if (all.empty()) innermost.insert(schema);
    const auto chosen = std::ranges::find_if(
        all, [&](const Schema::Alternative& each) { return fits && fits(*each.schema, value); });
    if (chosen != all.end()) {
      waiting.push_back(chosen->schema);
    } else {
      for (const Schema::Alternative& each : all) waiting.push_back(each.schema);
    }
  }
  return innermost;
}

Pattern::Match NameMatches(const std::string& pattern, const std::string& name) {
  try {
    return CompilePattern(pattern)->Test(name);
  } catch (const Error&) {
    return Pattern::Match::kPerhaps;
  }
}

void AddSchemasOfMember(const Schema& object, const std::string& name, SchemaSet& schemas) {
  const Schema::Property* const property = object.FindProperty(name);
  bool is_known = property != nullptr;
  if (is_known) schemas.insert(property->schema);
  for (const Schema::PatternProperty& each : object.pattern_properties) {
    const Pattern::Match match = NameMatches(each.pattern, name);
    is_known = is_known || match != Pattern::Match::kNo;
    if (match == Pattern::Match::kYes) schemas.insert(each.schema);
  }
  if (!is_known && object.additional_properties != nullptr) {
    schemas.insert(object.additional_properties);
  }
}

void RemoveMarkedByAny(bool Schema::*mark, const SchemaSet& schemas, Json& value,
                       const FitsAlternative& fits) {
  if (!value.IsArray() && !value.IsObject()) return;
  const SchemaSet innermost = InnermostOf(schemas, value, fits);
  if (value.IsArray()) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      SchemaSet of_item;
      for (const Schema* const array : innermost) {
        of_item.insert(i < array->prefix_items.size() ? array->prefix_items[i] : array->items);
      }
      RemoveMarkedByAny(mark, of_item, value[i], fits);
    }
    return;
  }
  std::vector<std::string> names;
  for (const Json::Member& member : value.Members()) names.push_back(member.key);
  for (const std::string& name : names) {
    SchemaSet of_member;
    for (const Schema* const object : innermost) AddSchemasOfMember(*object, name, of_member);
    if (std::ranges::any_of(of_member, mark)) {
      value.Erase(name);
    } else {
      RemoveMarkedByAny(mark, of_member, value[name], fits);
    }
  }
}

}  // namespace

void RemoveMarked(bool Schema::*mark, const Schema& schema, Json& value,
                  const FitsAlternative& fits) {
  RemoveMarkedByAny(mark, {&schema}, value, fits);
}

}  // namespace gtest_mr::internal
