#include "explore/domain/fingerprint.h"

#include <set>

#include "explore/domain/operation.h"
#include "gtest_mr/support/hash.h"

namespace gtest_mr::internal::explore {
namespace {

class Digest {
 public:
  void Add(std::string_view text) { hash_ = Mix(hash_, HashText(text)); }

  void Add(const Schema* schema) {
    if (schema == nullptr || !seen_.insert(schema).second)
      return Add(schema == nullptr ? "" : schema->name);
    const auto bound = [](const std::optional<Schema::Bound>& edge) {
      return edge ? Json::Array({edge->value, edge->exclusive}) : Json();
    };
    Add(Json::Array({schema->types, schema->nullable, schema->values, schema->format,
                     bound(schema->minimum), bound(schema->maximum), schema->min_length,
                     schema->max_length.value_or(0), schema->patterns, schema->min_items,
                     schema->max_items.value_or(0), schema->description,
                     schema->default_value.value_or(Json()), schema->read_only, schema->write_only})
            .Dump());
    Add(schema->items);
    for (const Schema::Property& property : schema->properties) {
      Add(property.name + (property.required ? "!" : ""));
      Add(property.schema);
    }
    for (const Schema::Alternative& alternative : schema->alternatives) Add(alternative.schema);
  }

  std::string Text() const { return Hex(hash_ >> 16, 12); }

 private:
  std::uint64_t hash_ = 0;
  std::set<const Schema*> seen_;
};

}  // namespace

std::string FingerprintOf(const openapi::Operation& operation) {
  Digest digest;
  digest.Add(operation.Name() + "\n" + operation.summary + "\n" + operation.description);
  for (const openapi::Parameter& parameter : operation.parameters) {
    digest.Add(parameter.name + (parameter.required ? "!" : "") + parameter.description);
    digest.Add(parameter.schema);
  }
  if (operation.body) digest.Add(operation.body->content.front().schema);
  for (const openapi::Response& response : operation.responses) {
    digest.Add(response.status + response.description);
    digest.Add(response.JsonSchema());
  }
  for (const openapi::SecurityRequirement& requirement : operation.security)
    digest.Add(requirement.empty() ? "" : requirement[0].scheme);
  return digest.Text();
}

}  // namespace gtest_mr::internal::explore
