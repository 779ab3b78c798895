// Gives the discriminator of each schema the value that names that schema, so that whoever reads
// its properties need know nothing of discriminators.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>

#include "gtest_mr/openapi/document.h"
#include "openapi/sources.h"

namespace gtest_mr::internal::reading {

struct Discriminator {
  std::string holder;                       // the name of the schema that declares it; or empty
  std::map<std::string, std::string> tags;  // of its mapping, by the name of the schema
};

using Discriminators = std::unordered_map<const Schema*, Discriminator>;

// Once all schemas are read. Each that it changes points to a copy of what it was, `as_written`.
void ApplyDiscriminators(Sources& sources, const Discriminators& discriminators,
                         const std::vector<openapi::NamedSchema>& named,
                         std::deque<Schema>& schemas);

}  // namespace gtest_mr::internal::reading
