#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gtest_mr/openapi/schema.h"
#include "gtest_mr/schema/values_of.h"
#include "schema/formats.h"
#include "schema/numbers.h"
#include "schema/pattern/pattern.h"

namespace gtest_mr::internal {

// Costs count the values inside the smallest value. This one means that there is none, or that it
// is too large to generate.
inline constexpr std::uint64_t kUnaffordable = 100'000;

// One kind of value that a schema allows.
struct Form {
  enum class Type : std::uint8_t {
    kString,
    kNumber,
    kBoolean,
    kObject,
    kArray,
    kAlternative,
    kListed,
    kNull,
  };

  Type type;
  std::size_t index = 0;  // of the grid or the alternative
  std::uint64_t cost = kUnaffordable;
};

// A copy of a schema, with what generating from it needs. Every schema that it points to is a Shape
// too. A rule that no value could be found for is taken out of the copy, with a warning.
struct Shape : Schema {
  // A member that is not among the properties.
  struct Extra {
    const Shape* name;
    const Shape* value;
  };

  explicit Shape(const Schema& schema) : Schema(schema) {}

  std::size_t index = 0;
  std::uint64_t label = 0;
  std::string place;  // "/items/*/id", for messages

  std::vector<std::shared_ptr<const Pattern>> regexes;       // of `patterns`
  std::vector<std::shared_ptr<const Pattern>> name_regexes;  // of `pattern_properties`; may be null
  const Format* known_format = nullptr;
  std::shared_ptr<const Pattern> text_source;  // null for plain text
  std::vector<Grid> grids;
  std::vector<Extra> extras;

  std::vector<Json> listed;   // if not empty, the only values to generate
  std::vector<Json> samples;  // the examples that fit
  std::vector<Form> forms;    // the affordable ones, plainest first
  std::uint64_t cost = kUnaffordable;
  bool needs_check = false;  // its values may miss a rule, and are then drawn again

  const Shape& ItemAt(std::uint64_t position) const;
};

inline const Shape& ShapeOf(const Schema* schema) { return *static_cast<const Shape*>(schema); }

inline const Shape& Shape::ItemAt(std::uint64_t position) const {
  return ShapeOf(position < prefix_items.size() ? prefix_items[position] : items);
}

inline auto HidingMark(const ValueOptions& options) {
  return options.is_response ? &Schema::write_only : &Schema::read_only;
}

inline bool IsHidden(const Schema& schema, const ValueOptions& options) {
  return schema.*HidingMark(options);
}

// By this thread, of a part of a value against a shape. Nested `oneOf` and `not` can make searching
// for a value take exponential time, so searches are bounded by this count.
std::uint64_t ChecksMade();

// Formats are annotations to some validators, so kLax lets them pass.
enum class Strictness : std::uint8_t { kLax, kStrict };

std::optional<SchemaViolation> FindViolation(const Shape& shape, const Json& value,
                                             const ValueOptions& options,
                                             Strictness strictness = Strictness::kStrict);

// The rules for a value that is neither null, an array nor an object.
std::optional<SchemaViolation> FindScalarViolation(const Shape& shape, const Json& value,
                                                   Strictness strictness);

}  // namespace gtest_mr::internal
