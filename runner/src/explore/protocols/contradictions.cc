#include "explore/protocols/contradictions.h"

#include "gtest_mr/http/secret_names.h"
#include "gtest_mr/http/secret_origins.h"
#include "gtest_mr/json/source.h"

namespace gtest_mr::internal::explore {
namespace {

// Alternatives of alternatives could otherwise take exponential time.
constexpr int kMostComparedParts = 20'000;

Schema::Type SchemaTypeOf(const Json& value) {
  if (value.IsNumber()) return value.IsInteger() ? Schema::kInteger : Schema::kFraction;
  if (value.IsString()) return Schema::kString;
  if (value.IsBool()) return Schema::kBoolean;
  return value.IsArray() ? Schema::kArray : Schema::kObject;
}

std::string TypesInWords(const Schema& schema) {
  constexpr std::pair<Schema::Type, const char*> kNames[] = {
      {Schema::kBoolean, "a boolean"},  {Schema::kFraction, "a number"},
      {Schema::kInteger, "an integer"}, {Schema::kString, "a string"},
      {Schema::kArray, "an array"},     {Schema::kObject, "an object"}};
  Words words;
  for (const auto& [type, name] : kNames) {
    const bool is_said = type == Schema::kInteger && schema.Allows(Schema::kFraction);
    if (schema.Allows(type) && !is_said) words.emplace_back(name);
  }
  return words.empty() ? "null" : Joined(words, " or ");
}

// Only a plain word or number is quoted, since a field that is not as documented may hold anything.
std::string StrayValueText(const Json& value, const std::string& place) {
  const std::string text = value.Text();
  const auto could_be_key = [&](const std::string& name) { return LooksLikeKey(name, text); };
  const bool is_plain = !value.IsArray() && !value.IsObject() && !could_be_key("") &&
                        std::ranges::none_of(SplitPointer(place), could_be_key);
  return is_plain ? Brief(value) : "another value";
}

class SchemaComparer {
 public:
  void Compare(const Schema* documented, const Json& value, const std::string& place,
               Contradictions& found) {
    if (documented == nullptr || --parts_left_ < 0) return;
    const Schema& schema =
        documented->as_written == nullptr ? *documented : *documented->as_written;
    if (schema.AllowsNothing() || (value.IsNull() && schema.nullable)) return;
    const bool has_type = !value.IsNull() && schema.Allows(SchemaTypeOf(value));
    const auto note = [&](const std::string& seen, const std::string& promised) {
      found.emplace(place, "is " + seen + ", but the document says " + promised);
    };
    if (!has_type && !schema.type_is_inferred) {
      note(value.IsNull() ? "null" : std::string(KindInWords(value.kind())), TypesInWords(schema));
    } else if (!schema.values.empty() && !IsIn(value, schema.values)) {
      note(StrayValueText(value, place), "one of " + Brief(schema.values));
    } else if (!schema.alternatives.empty()) {
      found.merge(OfNearestAlternative(schema, value, place));
    } else if (value.IsObject()) {
      CompareMembers(schema, value, place, found);
    } else if (value.IsArray()) {
      for (std::size_t at = 0; at < value.size(); ++at) {
        const bool is_prefix = at < schema.prefix_items.size();
        Compare(is_prefix ? schema.prefix_items[at] : schema.items, value[at],
                place + (is_prefix ? "/" + std::to_string(at) : "/*"), found);
      }
    }
  }

 private:
  void CompareMembers(const Schema& schema, const Json& object, const std::string& place,
                      Contradictions& found) {
    for (const auto& [name, part, required] : schema.properties) {
      if (const Json* const member = object.Find(name)) {
        Compare(part, *member, place + PointerStep(name), found);
      } else if (required && !part->write_only) {
        found.emplace(place + PointerStep(name), "is missing, but the document requires it");
      }
    }
    if (!schema.properties.empty() || !schema.pattern_properties.empty()) return;
    for (const auto& member : object.Members())
      Compare(schema.additional_properties, member.value, place + "/*", found);
  }

  // The one that the discriminator names, or else the one with the fewest.
  Contradictions OfNearestAlternative(const Schema& schema, const Json& value,
                                      const std::string& place) {
    const Json* const tag = value.Find(schema.discriminator);
    const auto is_named = [&](const Schema::Alternative& alternative) {
      const Schema::Property* const own = alternative.schema->FindProperty(schema.discriminator);
      return tag != nullptr && own != nullptr && own->schema->values == std::vector<Json>(1, *tag);
    };
    const bool has_named = std::ranges::any_of(schema.alternatives, is_named);
    std::optional<Contradictions> nearest;
    for (const Schema::Alternative& alternative : schema.alternatives) {
      if (has_named && !is_named(alternative)) continue;
      Contradictions found;
      Compare(alternative.schema, value, place, found);
      if (found.empty()) return found;
      // One of another type has a single contradiction, but is furthest off.
      const auto distance = [&](const Contradictions& all) {
        return std::pair(all.contains(place), all.size());
      };
      if (!nearest || distance(found) < distance(*nearest)) nearest = std::move(found);
    }
    return *nearest;
  }

  int parts_left_ = kMostComparedParts;
};

}  // namespace

Contradictions ContradictionsOf(const Schema& schema, const Json& body) {
  Contradictions found;
  SchemaComparer().Compare(&schema, body, "", found);
  return found;
}

Contradictions ContradictionsIn(const Record& success) {
  const Operation& operation = *success.call.operation;
  const openapi::Response* const response = operation.ResponseFor(success.status());
  // Beside a success of another status, the default describes errors.
  if (response == nullptr || response->JsonSchema() == nullptr || success.body.IsNull() ||
      (response->status == "default" && response != operation.SuccessResponse()))
    return {};
  return ContradictionsOf(*response->JsonSchema(), success.body);
}

}  // namespace gtest_mr::internal::explore
