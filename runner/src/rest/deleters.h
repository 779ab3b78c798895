// Where a record that a POST created can be deleted.
#pragma once

#include <string>
#include <vector>

#include "gtest_mr/openapi/document.h"

namespace gtest_mr::internal {

// The path of a DELETE that may remove what an operation creates.
struct Deleter {
  std::string path;
  bool is_below = false;  // the POST's path and one parameter
  bool is_readable = true;
};

// Those right below the POST's path if there are any, else those of the same noun or schema.
std::vector<Deleter> DeletersFor(const openapi::Document& document, const openapi::Operation& post);

// Where one of them may find the record.
struct PossibleAddress {
  std::string path;
  bool is_below = false;
  bool is_readable = true;

  // The service named it, or its parameter is named like the member that filled it. Otherwise
  // only a read can tell whether it is the right one.
  bool is_named = false;
};

// The likeliest first. `location` is the path that the reply's header named, or empty.
std::vector<PossibleAddress> AddressesOf(const Json& record, const std::string& collection,
                                         const std::string& collection_template,
                                         const std::vector<Deleter>& deleters,
                                         const std::string& location);

}  // namespace gtest_mr::internal
