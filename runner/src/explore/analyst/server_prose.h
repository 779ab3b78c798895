// Reads prose that gives a field to the server. A misreading hides a fault, so a sentence counts
// only if it has no condition and is about that field.
#pragma once

#include <cstdint>

#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {

enum class Writes : std::uint8_t { kAll, kCreates, kUpdates };

// Whether a field's description says that such writes cannot set it.
bool SaysServerSets(std::string_view description, std::string_view name, Writes writes);

// Of an operation's prose, the parts that name such fields: "the server sets `state` and `views`".
Words ClausesOnServerFields(std::string_view prose, Writes writes);

}  // namespace gtest_mr::internal::explore
