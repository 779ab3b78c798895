// A lawful rule of the service that an experiment has shown, and that a relation then allows for.
#pragma once

#include "explore/domain/values.h"
#include "gtest_mr/choices/domain.h"

namespace gtest_mr::internal::explore {

struct Refinement {
  enum class Kind : std::uint8_t {
    kNormalForm,  // `value` is the name of one
    kSetByServer,
    kDependsOnOthers,
    kEmptyGetsDefault,
    kNeedsSwitch,
    kMatchesPart,
    kAddsItems,
    kCountsFromOne,
    kStaysListed,  // `value` marks a deleted instance; null if any may, such as a time
    kStaysReadable,
    kUnlistedWhile,    // `value` has a "hidden" and a "shown" one
    kListedOnlyUnder,  // `value` is the query, as text
    kDefaultScope,     // `field` is the parameter that names another
    kOmittedFromList,
    kNeverKept,
    kPolled,   // `field` is an operation
    kUnknown,  // `value` is a sentence of format 1 that fits no kind
  };

  Kind kind = Kind::kUnknown;
  std::string field{};
  Json value{};

  bool operator==(const Refinement&) const = default;
};

// Keeps the value only if it is the same for every deleted instance.
Refinement Tombstone(Refinement::Kind kind, std::string field, const Json& value);

// The name under which a kind is stored, and back.
const char* NameOf(Refinement::Kind kind);
std::optional<Refinement::Kind> RefinementKindNamed(std::string_view name);

// For people and models to read. Nothing depends on its wording.
std::string TextOf(const Refinement& refinement);
std::vector<std::string> TextsOf(const std::vector<Refinement>& refinements);

}  // namespace gtest_mr::internal::explore
