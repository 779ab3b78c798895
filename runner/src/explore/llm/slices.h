// The document and the notes, in parts that fit a model's context.
#pragma once

#include "explore/domain/domain.h"

namespace gtest_mr::internal::explore {

struct Slice {
  Words operations;
  std::string text;
  std::string notes;
};

// Each has the operations on one kind of instance, and the creates that those need. Those
// that the notes mention come first. Together, `text` and `notes` have at most `room` bytes.
std::vector<Slice> SlicesOf(const Domain& domain, const std::string& notes, std::size_t room);

// "name: string, required; its description".
std::string FieldText(const Field& field, int depth = 0);

}  // namespace gtest_mr::internal::explore
