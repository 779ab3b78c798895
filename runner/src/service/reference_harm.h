// Whether a new record may name one that was there before. A category does not mind; a payment that
// is refunded does, and so does a photo that is deleted with its album.
#pragma once

#include <string>
#include <string_view>

#include "gtest_mr/openapi/operation.h"

namespace gtest_mr::internal {

struct Referral {
  const openapi::Operation* write = nullptr;
  const openapi::Operation* remove = nullptr;  // of the record that refers; null if it has none
  std::string noun{};                          // of that record

  std::string referent_noun{};
  const Schema* referent = nullptr;  // null if the document does not describe it

  std::string field{};        // that names it
  std::string description{};  // of the field
  bool is_required = true;
  bool is_list = false;
  bool is_parent = false;  // named by the path, and not by a field
};

// What could happen to the referent, as the end of a sentence; or empty if it is safe.
std::string HarmOf(const Referral& referral);

// Whether the document says that removing the record removes the referent too.
bool IsDeletedWithIt(const Referral& referral);

}  // namespace gtest_mr::internal
