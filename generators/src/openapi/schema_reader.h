// Builds the graph of schemas. Each stands for a list of written schemas that all apply to one
// value, and is made once per list. That merges `allOf` at any depth, and ends on recursion.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_set>

#include "gtest_mr/openapi/schema.h"
#include "openapi/discriminators.h"
#include "openapi/schema_parts.h"
#include "openapi/sources.h"

namespace gtest_mr::internal::reading {

class SchemaReader {
 public:
  SchemaReader(Sources& sources, bool is_old_dialect)
      : sources_(sources), finder_(sources, is_old_dialect) {}

  // Complete, with all that it leads to. With no node, it allows any value.
  const Schema* Read(const Json* node);
  // After the last Read.
  void Finish(const std::vector<openapi::NamedSchema>& named) {
    ApplyDiscriminators(sources_, discriminators_, named, *schemas_);
  }
  // A blank one that lives as long as the others.
  Schema& Make(const Json& where);
  std::shared_ptr<const void> storage() const { return schemas_; }

 private:
  struct Job {
    Schema* schema;
    Nodes roots;
    std::size_t combinations;  // of the choices that were made on the way to it
  };

  const Schema* Of(Nodes roots, std::size_t combinations = 1);
  const Schema* OfAny(const Nodes& roots) { return roots.empty() ? nullptr : Of(roots); }
  void Build(const Job& job);
  void BuildAlternatives(const Job& job, const Parts& parts);
  void BuildProperties(const Parts& parts, Schema& schema);
  void BuildItems(const Parts& parts, const Json* item_values, Schema& schema);
  void Settle(Schema& schema, std::size_t depth);

  Sources& sources_;
  PartFinder finder_;
  std::shared_ptr<std::deque<Schema>> schemas_ = std::make_shared<std::deque<Schema>>();
  std::map<Nodes, const Schema*> known_;
  std::deque<Job> jobs_;
  // Those with alternatives, whose types wait for theirs.
  std::unordered_map<const Schema*, std::pair<Schema*, Nullity>> unsettled_;
  std::map<const Json*, Json> item_enums_;
  Discriminators discriminators_;
};

}  // namespace gtest_mr::internal::reading
