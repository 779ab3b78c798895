#include "schema/plan.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "gtest_mr/choices/tape.h"
#include "gtest_mr/gen/interruptions.h"
#include "gtest_mr/schema/hidden_members.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "schema/drawer.h"
#include "schema/strings.h"

namespace gtest_mr::internal {
namespace {

constexpr std::size_t kLongestPlace = 200;
constexpr std::uint64_t kMostChecksForAPlan = 400'000;

const Schema& AnyValue() {
  static const Schema any;
  return any;
}

// Examples are often written once, for both requests and responses.
void RemoveHidden(const Schema& schema, Json& value, const ValueOptions& options) {
  RemoveMarked(HidingMark(options), schema, value,
               [&](const Schema& alternative, const Json& part) {
                 return !FindViolation(ShapeOf(&alternative), part, options);
               });
}

bool CanDraw(const SchemaPlan& plan, const Shape& shape) {
  Tape tape;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    tape.StartRandom(seed, /*traced=*/false);
    try {
      Drawer(plan, tape).Draw(shape, Aim::kNormal);
      return true;
    } catch (const Rejected&) {
      continue;
    }
  }
  return false;
}

}  // namespace

SchemaPlan::SchemaPlan(const Schema& schema, const std::vector<Json>& examples,
                       const ValueOptions& options, Carrier carrier)
    : options_(options), carrier_(carrier) {
  for (const double share : {options.optional_share, options.example_share}) {
    if (std::isnan(share) || share < 0 || share > 1)
      throw Error("mr::ValuesOf: a share is out of range; give one from 0 to 1");
  }
  Shape& first = Add(schema, "");
  copies_[&schema] = &first;
  first.examples.insert(first.examples.begin(), examples.begin(), examples.end());
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile
  for (std::size_t i = 0; i < shapes_.size(); ++i) CopyParts(shapes_[i]);
  copies_.clear();
  for (Shape& shape : shapes_) {
    Warn(shape, PrepareStrings(shape));
    if (shape.Allows(Schema::kNumber)) shape.grids = GridsOf(shape);
    for (const std::string& keyword : shape.ignored_keywords)
      Warn(shape, "`" + keyword + "` is not followed");
  }
  for (Shape& shape : shapes_) ListValues(shape);
  ComputeCosts(shapes_, options_);
  const std::uint64_t check_limit = ChecksMade() + kMostChecksForAPlan;
  for (Shape& shape : shapes_ | std::views::reverse) {
    ChooseSamples(shape);
    if (shape.needs_check && shape.cost < kUnaffordable) Probe(shape, ChecksMade() < check_limit);
  }
  if (root().cost >= kUnaffordable) problem_ = ExplainCost(root(), options_);
}

Shape& SchemaPlan::Add(const Schema& schema, const std::string& place) {
  // The drawer sets discriminators itself, and stored choices must keep their meaning.
  Shape& shape = shapes_.emplace_back(schema.as_written == nullptr ? schema : *schema.as_written);
  shape.index = shapes_.size() - 1;
  shape.place = place.size() > kLongestPlace ? "..." + place.substr(place.rfind('/')) : place;
  shape.label = Mix(Mix(HashText(place), shape.index), shape.types);
  label_ = Mix(label_, shape.label);
  if (shape.default_value) shape.examples.push_back(*shape.default_value);
  return shape;
}

void SchemaPlan::CopyParts(Shape& shape) {
  AddExtras(shape);
  const auto copy = [&](const Schema*& part, const std::string& step) {
    if (part == nullptr) return;
    const Shape*& known = copies_[part];
    if (known == nullptr) known = &Add(*part, shape.place + step);
    part = known;
  };
  if (shape.items == nullptr) shape.items = &AnyValue();
  for (auto& property : shape.properties) copy(property.schema, "/" + property.name);
  for (auto& alternative : shape.alternatives) copy(alternative.schema, "");
  for (auto& excluded : shape.excluded) copy(excluded, "");
  for (auto& item : shape.prefix_items) copy(item, "/*");
  for (auto& property : shape.pattern_properties) copy(property.schema, "/*");
  copy(shape.items, "/*");
  copy(shape.additional_properties, "/*");
  copy(shape.property_names, "/*");

  const Schema* any = &AnyValue();
  copy(any, "/*");
  for (std::size_t i = 0; i < shape.extras.size(); ++i) {
    const Schema* const value = i < shape.pattern_properties.size()
                                    ? shape.pattern_properties[i].schema
                                    : shape.additional_properties;
    shape.extras[i].value = &ShapeOf(value == nullptr ? any : value);
  }
  shape.needs_check = (shape.exactly_one && shape.alternatives.size() > 1) ||
                      !shape.excluded.empty() || !shape.pattern_properties.empty() ||
                      shape.property_names != nullptr ||
                      (shape.unique_items && shape.min_items > 1) || shape.min_properties > 0 ||
                      !shape.multiple_of.empty() ||
                      (shape.Allows(Schema::kFraction) && !shape.Allows(Schema::kInteger));
}

// One for each pattern of names, then one for all other names.
void SchemaPlan::AddExtras(Shape& shape) {
  const auto add = [&](const std::string& pattern) {
    Schema name = shape.property_names == nullptr ? Schema() : *shape.property_names;
    name.types &= Schema::kString;
    name.nullable = name.type_is_inferred = false;
    if (!pattern.empty()) name.patterns.push_back(pattern);
    shape.extras.push_back({&Add(name, shape.place + "/*"), nullptr});
  };
  for (const Schema::PatternProperty& property : shape.pattern_properties) {
    try {
      shape.name_regexes.push_back(CompilePattern(property.pattern));
    } catch (const Error&) {
      shape.name_regexes.emplace_back();  // the shape of its names gives the warning
    }
    if (shape.Allows(Schema::kObject)) add(property.pattern);
  }
  // Members that the document does not speak of are made only where there could be no others.
  const bool is_open =
      shape.additional_properties == nullptr
          ? shape.extras.empty() && shape.Is(Schema::kObject) && shape.properties.empty()
          : shape.properties.empty() || shape.additional_properties->types != Schema::kAnyType;
  if (shape.Allows(Schema::kObject) && (is_open || shape.min_properties > shape.properties.size()))
    add("");
}

void SchemaPlan::ListValues(Shape& shape) {
  // Set aside, or each would be looked for among them all.
  std::vector<Json> values = std::exchange(shape.values, {});
  std::vector<Json> candidates = values;
  if (candidates.empty() && shape.Is(Schema::kNumber) && shape.grids.empty()) {
    candidates = NumbersAtEdges(shape, shape.grids);
  }
  for (Json& value : candidates) {
    // A value that the document lists is of its format, whatever we know of that.
    const Strictness strictness = values.empty() ? Strictness::kStrict : Strictness::kLax;
    if (!value.IsNull() && !FindViolation(shape, value, options_, strictness)) {
      shape.listed.push_back(std::move(value));
    }
  }
  shape.values = std::move(values);
}

void SchemaPlan::ChooseSamples(Shape& shape) {
  for (Json example : shape.examples) {
    const bool is_whole = example.IsObject() || example.IsArray();
    if (example.IsNull() ||
        (is_whole && (options_.optional_share == 0 || options_.optional_share == 1)))
      continue;
    RemoveHidden(shape, example, options_);
    if (SurelyFits(shape, example)) shape.samples.push_back(std::move(example));
  }
}

// Where draws keep missing a rule, falls back on the examples, and else gives the rule up.
void SchemaPlan::Probe(Shape& shape, bool may_search) {
  if (may_search && CanDraw(*this, shape)) return;
  shape.needs_check = false;
  if (!shape.samples.empty()) {
    shape.listed = shape.samples;
    shape.forms = {{Form::Type::kListed, 0, 1}};
    return;
  }
  Warn(shape, shape.exactly_one ? "no value was found that fits only one alternative of `oneOf`"
                                : "no value was found that meets all its rules together");
  shape.exactly_one = shape.unique_items = false;
  shape.excluded.clear();
}

bool SchemaPlan::SurelyFits(const Shape& shape, const Json& value) const {
  const auto divides = [&](const Json& step) { return IsSurelyMultiple(value, step); };
  if (value.IsNumber() && !std::ranges::all_of(shape.multiple_of, divides)) return false;
  // A rival alternative that only its format rules out still fits, to some validators.
  return !FindViolation(shape, value, options_) &&
         !(shape.needs_check && FindViolation(shape, value, options_, Strictness::kLax));
}

void SchemaPlan::Warn(const Shape& shape, const std::string& warning) {
  const auto repeats = [&](const std::string& given) { return given.ends_with(warning); };
  if (warning.empty() || std::ranges::any_of(warnings_, repeats)) return;
  warnings_.push_back(shape.place.empty() ? warning : shape.place + ": " + warning);
}

const Deviations& SchemaPlan::deviations(Aim aim) const {
  const std::size_t which = aim == Aim::kInvalid ? 1 : 0;
  std::call_once(deviations_once_[which], [&] { deviations_[which] = FindDeviations(*this, aim); });
  return deviations_[which];
}

}  // namespace gtest_mr::internal
