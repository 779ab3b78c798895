// A JSON Schema in one form, whichever dialect wrote it.
//
//   const auto pet = mr::ReadSchema(mr::Json::Parse(R"({"properties": {"age": {"minimum": 0}}})"));
//   pet->FindProperty("age")->schema->minimum->value;  // 0
//
// Schemas form a graph, which may have cycles. `$ref` is resolved and `allOf` is merged, so neither
// appears here. Two plain references to one schema are one pointer. Pointers live as long as their
// document, and are never null unless a comment says so.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/json/json.h"

namespace gtest_mr {

struct Schema {
  // Null is not among them: see `nullable`.
  enum Type : unsigned {
    kBoolean = 1,
    kInteger = 2,
    kFraction = 4,  // a number that is not whole
    kNumber = kInteger | kFraction,
    kString = 8,
    kArray = 16,
    kObject = 32,
    kAnyType = 63,
  };

  // Exactly as written, so it may lie outside 64 bits.
  struct Bound {
    Json value;
    bool exclusive = false;
  };

  struct Property {
    std::string name;
    const Schema* schema = nullptr;
    bool required = false;
  };

  struct PatternProperty {
    std::string pattern;
    const Schema* schema = nullptr;
  };

  struct Alternative {
    const Schema* schema = nullptr;
    std::string tag;  // its value of the discriminator, or empty
  };

  // A mask of Types. With none, only null can fit, and if that does not either, nothing does.
  unsigned types = kAnyType;
  // No `type` was given, and `types` is what the other keywords imply. A validator allows more.
  bool type_is_inferred = false;
  // Whether null fits. This alone decides it, whatever `values` and `alternatives` hold.
  bool nullable = true;
  // From `enum`, `const`, or alternatives that are all constants. Empty if any value will do.
  std::vector<Json> values;
  std::string format;  // Swagger's `type: file` is a string of format "binary".

  std::optional<Bound> minimum;
  std::optional<Bound> maximum;
  std::vector<Json> multiple_of;  // of each

  std::uint64_t min_length = 0;  // in code points
  std::optional<std::uint64_t> max_length;
  std::vector<std::string> patterns;  // ECMAScript; each must match somewhere

  std::vector<const Schema*> prefix_items;
  const Schema* items = nullptr;  // after the prefix; null if any will do
  std::uint64_t min_items = 0;
  std::optional<std::uint64_t> max_items;
  bool unique_items = false;

  // In the document's order. A name that is only in `required` is here too.
  std::vector<Property> properties;
  std::vector<PatternProperty> pattern_properties;
  const Schema* additional_properties = nullptr;  // null if the document does not say
  const Schema* property_names = nullptr;         // null if any will do
  std::uint64_t min_properties = 0;
  std::optional<std::uint64_t> max_properties;

  // From `oneOf` or `anyOf`. Each has this schema's own keywords merged in, so to make a value,
  // pick one and forget this schema. It may have alternatives in turn, but never in a cycle.
  std::vector<Alternative> alternatives;
  bool exactly_one = false;             // `oneOf`
  std::string discriminator;            // the property that names the alternative, or empty
  std::vector<const Schema*> excluded;  // `not`
  // Keywords that constrain a value, but that this model leaves out, such as "if" or "contains".
  std::vector<std::string> ignored_keywords;

  std::string name;                // of the component or file that it is, or extends; or empty
  std::vector<std::string> bases;  // the names of all that were merged into it, `name` first
  std::string title;
  std::string description;
  std::optional<Json> default_value;
  std::vector<Json> examples;  // As written: they need not fit.
  bool read_only = false;
  bool write_only = false;
  bool deprecated = false;

  // A discriminator has one value in each schema that it names, and a base that declares it has
  // those schemas as its alternatives. This is the schema before that; null if it is the same.
  const Schema* as_written = nullptr;

  bool Allows(Type type) const { return (types & type) != 0; }
  // Whether it allows that type and no other, null aside. Integers are kNumber too.
  bool Is(Type type) const { return types != 0 && (types & ~type) == 0; }
  // The schema `false`, as in `additionalProperties: false`, or a contradiction of types or values.
  bool AllowsNothing() const { return types == 0 && !nullable; }

  // Null if there is none.
  const Property* FindProperty(std::string_view property) const {
    for (const Property& candidate : properties) {
      if (candidate.name == property) return &candidate;
    }
    return nullptr;
  }
};

// A schema on its own, whose references, such as "#/$defs/Node", stay inside it. Throws Error if
// one points nowhere.
std::shared_ptr<const Schema> ReadSchema(const Json& schema);

}  // namespace gtest_mr
