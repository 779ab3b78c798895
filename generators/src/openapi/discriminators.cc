#include "openapi/discriminators.h"

#include <algorithm>

#include "gtest_mr/http/headers.h"

namespace gtest_mr::internal::reading {
namespace {

// The tag as the property spells it; null if it cannot have that value.
Json TagValue(const Schema& property, const std::string& tag) {
  for (const bool is_exact : {true, false}) {
    for (const Json& value : property.values) {
      if (is_exact ? value.Text() == tag : EqualsIgnoringCase(value.Text(), tag)) return value;
    }
  }
  if (!property.values.empty()) return {};
  return property.Allows(Schema::kString) ? Json(tag) : Json::TryParse(tag).value_or(Json());
}

class Tagger {
 public:
  Tagger(Sources& sources, const Discriminators& discriminators, std::deque<Schema>& schemas)
      : sources_(sources), discriminators_(discriminators), schemas_(schemas) {
    text_.types = Schema::kString;
    for (Schema& schema : schemas) {
      if (discriminators.contains(&schema)) writable_[&schema] = order_.emplace_back(&schema);
    }
  }

  void Run(const std::vector<openapi::NamedSchema>& named) {
    for (const Schema* const schema : order_) {
      for (const auto& [branch, tag] : schema->alternatives) {
        // Its own name may fit an enum but for case, where `tag` fell back to the first value.
        if (!tag.empty() && !Pin(branch, schema->discriminator, MappedName(*schema, branch->name)))
          Pin(branch, schema->discriminator, tag);
      }
    }
    for (const Schema* const schema : order_) {
      if (schema->alternatives.empty()) Pin(schema, schema->discriminator, TagOf(*schema));
    }
    for (const auto& [name, schema] : named) {
      const auto found = discriminators_.find(schema);
      if (found != discriminators_.end() && !TagOf(*schema).empty())
        heirs_[found->second.holder].push_back(schema);
    }
    for (Schema* const schema : order_) OfferHeirs(*schema);
  }

 private:
  std::string MappedName(const Schema& schema, const std::string& name) const {
    const auto& tags = discriminators_.at(&schema).tags;
    return tags.contains(name) ? tags.at(name) : name;
  }

  // Of one that extends the holder, or that the mapping names.
  std::string TagOf(const Schema& schema) const {
    const auto& [holder, tags] = discriminators_.at(&schema);
    for (const std::string& base : schema.bases) {
      if (tags.contains(base) && (base != holder || base == schema.name)) return tags.at(base);
    }
    return holder.empty() || schema.name == holder || !tags.empty() ? "" : schema.name;
  }

  Schema& CopyOf(const Schema& schema) {
    sources_.Spend(sources_.root(), sizeof(Schema) + schema.description.size() +
                                        sizeof(Schema::Property) * schema.properties.size() +
                                        sizeof(Json) * schema.values.size());
    return schemas_.emplace_back(schema);
  }

  void KeepAsWritten(Schema& schema) {
    if (schema.as_written == nullptr) schema.as_written = &CopyOf(schema);
  }

  // Whether it has one value for the property now.
  bool Pin(const Schema* target, const std::string& name, const std::string& tag) {
    const auto found = writable_.find(target);
    if (tag.empty() || found == writable_.end()) return false;
    Schema& schema = *found->second;
    sources_.Spend(sources_.root(), sizeof(Json) * (1 + schema.properties.size()));
    if (!schema.alternatives.empty()) {
      // With the same discriminator, they have tags of their own.
      if (schema.discriminator == name) return true;
      for (const auto& alternative : schema.alternatives) Pin(alternative.schema, name, tag);
      return true;
    }
    const Schema::Property* const property = schema.FindProperty(name);
    const Schema& written = property == nullptr ? text_ : *property->schema;
    if (written.values.size() == 1) return true;
    const Json value = TagValue(written, tag);
    const bool has_room = property != nullptr || schema.additional_properties == nullptr;
    if (value.IsNull() || !has_room || !schema.Allows(Schema::kObject)) return false;

    Schema& pinned = CopyOf(written);
    pinned.values = {value};
    pinned.nullable = false;
    pinned.default_value.reset();
    pinned.examples.clear();
    KeepAsWritten(schema);
    auto place = std::ranges::find(schema.properties, name, &Schema::Property::name);
    if (property == nullptr) place = schema.properties.insert(place, Schema::Property{name});
    place->schema = &pinned;
    place->required = place->required || !pinned.read_only;
    return true;
  }

  // A holder with no `oneOf` stands for the schemas that extend it.
  void OfferHeirs(Schema& schema) {
    if (schema.name.empty() || !schema.alternatives.empty() || schema.as_written != nullptr ||
        discriminators_.at(&schema).holder != schema.name || !TagOf(schema).empty())
      return;
    for (const Schema* const heir : heirs_[schema.name]) {
      sources_.Spend(sources_.root(), sizeof(Json) * (1 + schema.properties.size()));
      const auto is_inherited = [&](const Schema::Property& property) {
        const Schema::Property* const same = heir->FindProperty(property.name);
        return same != nullptr && (same->required || !property.required);
      };
      if (!heir->alternatives.empty() || !std::ranges::all_of(schema.properties, is_inherited))
        continue;
      KeepAsWritten(schema);
      schema.alternatives.push_back({heir, TagOf(*heir)});
    }
  }

  Sources& sources_;
  const Discriminators& discriminators_;
  std::deque<Schema>& schemas_;
  Schema text_;
  std::vector<Schema*> order_;
  std::unordered_map<const Schema*, Schema*> writable_;
  std::map<std::string, std::vector<const Schema*>> heirs_;  // by the name of the holder
};

}  // namespace

void ApplyDiscriminators(Sources& sources, const Discriminators& discriminators,
                         const std::vector<openapi::NamedSchema>& named,
                         std::deque<Schema>& schemas) {
  Tagger(sources, discriminators, schemas).Run(named);
}

}  // namespace gtest_mr::internal::reading
