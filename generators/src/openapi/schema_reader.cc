#include "openapi/schema_reader.h"

#include <algorithm>

#include "gtest_mr/support/error.h"
#include "gtest_mr/support/text.h"
#include "openapi/schema_keywords.h"

namespace gtest_mr {
namespace internal::reading {
namespace {

Nodes ValuesOf(const Parts& parts, std::string_view keyword) {
  Nodes values;
  for (const Json* part : parts.constraining) {
    if (const Json* value = part->Find(keyword)) values.push_back(value);
  }
  return values;
}

// The discriminator's value for each name of a schema that its mapping lists.
std::map<std::string, std::string> TagsByName(Sources& sources, const Parts& parts) {
  std::map<std::string, std::string> tags;
  for (const Json* discriminator : ValuesOf(parts, "discriminator")) {
    for (const auto& [tag, target] : sources.MembersOf(*discriminator, "mapping")) {
      std::string name = sources.TextOf(&target);
      name.erase(0, name.rfind('/') + 1);
      if (name.ends_with(".yaml") || name.ends_with(".yml") || name.ends_with(".json")) {
        name.erase(name.rfind('.'));
      }
      sources.Spend(target, tag.size());
      tags.emplace(name, tag);
    }
  }
  return tags;
}

Discriminator DiscriminatorOf(Sources& sources, const Parts& parts) {
  const auto holder =
      std::ranges::find_if(parts.all, [](const Json* part) { return part->Has("discriminator"); });
  return {std::string(sources.NameOf(**holder)), TagsByName(sources, parts)};
}

std::span<const Json> PrefixOf(Sources& sources, const Json& part) {
  const Json* items = part.Find("items");
  return sources.ItemsOf(part, items != nullptr && items->IsArray() ? "items" : "prefixItems");
}

const Json* RestOf(const Json& part) {
  const Json* items = part.Find("items");
  return items != nullptr && items->IsArray() ? part.Find("additionalItems") : items;
}

}  // namespace

Schema& SchemaReader::Make(const Json& where) {
  sources_.Spend(where, sizeof(Schema) + sizeof(Job));
  return schemas_->emplace_back();
}

const Schema* SchemaReader::Read(const Json* node) {
  const Schema* schema = Of(node == nullptr ? Nodes() : Nodes{node});
  std::vector<Schema*> built;
  for (; !jobs_.empty(); jobs_.pop_front()) {
    Build(jobs_.front());
    built.push_back(jobs_.front().schema);
  }
  for (Schema* one : built) Settle(*one, 0);
  return schema;
}

const Schema* SchemaReader::Of(Nodes roots, std::size_t combinations) {
  std::unordered_set<const Json*> seen;
  for (const Json*& root : roots) root = finder_.Target(root);
  std::erase_if(roots, [&](const Json* root) { return !seen.insert(root).second; });
  const Json& where = roots.empty() ? sources_.root() : *roots.front();
  sources_.Spend(where, sizeof(Json) * roots.size());
  const Schema*& known = known_[roots];
  if (known == nullptr) {
    jobs_.push_back({&Make(where), std::move(roots), combinations});
    known = jobs_.back().schema;
  }
  return known;
}

void SchemaReader::Build(const Job& job) {
  Schema& schema = *job.schema;
  Parts parts = finder_.PartsOf(job.roots);
  MergeBounds(sources_, parts, schema);
  const Json* item_values = MergeTypes(sources_, parts, schema);
  MergeAnnotations(sources_, parts, schema);
  if (!schema.discriminator.empty()) discriminators_[&schema] = DiscriminatorOf(sources_, parts);
  BuildAlternatives(job, parts);
  BuildProperties(parts, schema);
  BuildItems(parts, item_values, schema);
  for (const Json* excluded : ValuesOf(parts, "not")) schema.excluded.push_back(Of({excluded}));

  const Nullity nullity = finder_.NullityOf(job.roots);
  schema.nullable = nullity == Nullity::kAllowed ||
                    (nullity == Nullity::kUnsaid && schema.types == Schema::kAnyType);
  if (!schema.alternatives.empty()) unsettled_[&schema] = {&schema, nullity};
}

void SchemaReader::BuildAlternatives(const Job& job, const Parts& parts) {
  if (parts.open_choices.empty()) return;
  Schema& schema = *job.schema;
  const Choice& choice = parts.open_choices.front();
  const std::size_t combinations = job.combinations * choice.branches.size();
  if (job.combinations > 1 && combinations > kMaxCombinations) {
    schema.ignored_keywords.emplace_back(choice.keyword);
    sources_.Warn(*job.roots.back(),
                  "this schema has more than " + Grouped(kMaxCombinations) +
                      " combinations of alternatives; the later ones are ignored");
    return;
  }
  schema.exactly_one = choice.keyword == "oneOf";
  const std::map<std::string, std::string> tags = TagsByName(sources_, parts);
  for (const Json* branch : choice.branches) {
    Nodes roots = job.roots;
    roots.insert(roots.begin(), branch);
    std::string tag(schema.discriminator.empty() ? "" : sources_.NameOf(*branch));
    if (const auto mapped = tags.find(tag); mapped != tags.end()) tag = mapped->second;
    sources_.Spend(*branch, tag.size());
    schema.alternatives.push_back({Of(std::move(roots), combinations), std::move(tag)});
  }
}

void SchemaReader::BuildProperties(const Parts& parts, Schema& schema) {
  std::unordered_map<std::string, std::size_t> positions;
  std::vector<Nodes> definitions;
  const auto position_of = [&](const Json& where, const std::string& name) {
    sources_.Spend(where, sizeof(Schema::Property) + name.size());
    const auto [entry, is_new] = positions.emplace(name, positions.size());
    if (is_new) {
      schema.properties.push_back({name});
      definitions.emplace_back();
    }
    return entry->second;
  };
  for (const Json* part : parts.constraining) {
    for (const auto& [name, definition] : sources_.MembersOf(*part, "properties")) {
      const std::size_t position = position_of(definition, name);
      definitions[position].push_back(&definition);
      schema.properties[position].required |= Flag(definition, "required");
    }
    for (const auto& [pattern, definition] : sources_.MembersOf(*part, "patternProperties")) {
      sources_.Spend(definition, pattern.size());
      schema.pattern_properties.push_back({pattern, Of({&definition})});
    }
  }
  for (const Json* required : ValuesOf(parts, "required")) {
    if (!required->IsArray()) continue;
    for (const Json& name : *required) {
      const std::size_t position = position_of(name, sources_.TextOf(&name));
      schema.properties[position].required = true;
    }
  }

  Nodes others = ValuesOf(parts, "additionalProperties");
  // Before 3.1, generators close each class of a hierarchy, and mean the fields of them all.
  const bool is_hierarchy = finder_.is_old_dialect() && parts.has_all_of;
  for (const Json* other : others) {
    const Json& part = *JsonParent(*other);
    if (*other == true || (is_hierarchy && *other == false) || part.Has("patternProperties"))
      continue;
    const Json* own = part.Find("properties");
    sources_.Spend(part, sizeof(Json) * definitions.size());
    for (std::size_t i = 0; i < definitions.size(); ++i) {
      if (own == nullptr || !own->Has(schema.properties[i].name)) definitions[i].push_back(other);
    }
  }
  for (std::size_t i = 0; i < definitions.size(); ++i) {
    schema.properties[i].schema = Of(std::move(definitions[i]));
  }
  if (others.empty() && parts.open_choices.empty())
    others = ValuesOf(parts, "unevaluatedProperties");
  schema.additional_properties = OfAny(others);
  schema.property_names = OfAny(ValuesOf(parts, "propertyNames"));
}

void SchemaReader::BuildItems(const Parts& parts, const Json* item_values, Schema& schema) {
  std::size_t longest = 0;
  for (const Json* part : parts.constraining) {
    longest = std::max(longest, PrefixOf(sources_, *part).size());
  }
  std::vector<Nodes> positions(longest + 1);  // The last stands for all that follow.
  for (const Json* part : parts.constraining) {
    const std::span<const Json> prefix = PrefixOf(sources_, *part);
    const Json* rest = RestOf(*part);
    sources_.Spend(*part, sizeof(Json) * longest);
    for (std::size_t i = 0; i <= longest; ++i) {
      if (const Json* item = i < prefix.size() ? &prefix[i] : rest) positions[i].push_back(item);
    }
  }
  Nodes& rest = positions.back();
  if (item_values != nullptr) {
    Json& written = item_enums_[item_values];
    if (written.IsNull()) written["enum"] = sources_.CopyOf(*item_values);
    rest.push_back(&written);
  }
  if (rest.empty() && parts.open_choices.empty()) rest = ValuesOf(parts, "unevaluatedItems");
  for (std::size_t i = 0; i < longest; ++i) schema.prefix_items.push_back(Of(positions[i]));
  schema.items = OfAny(rest);
}

void SchemaReader::Settle(Schema& schema, std::size_t depth) {
  const auto entry = unsettled_.extract(&schema);
  if (entry.empty()) return;
  if (depth > Json::kMaxDepth) {
    sources_.Fail(sources_.root(), "alternatives nest more than " + Grouped(Json::kMaxDepth) +
                                       " deep, which is the limit; simplify the document");
  }
  unsigned types = 0;
  bool is_inferred = false;
  for (auto& [branch, tag] : schema.alternatives) {
    if (const auto found = unsettled_.find(branch); found != unsettled_.end()) {
      Settle(*found->second.first, depth + 1);
    }
    types |= branch->types;
    is_inferred |= branch->type_is_inferred;
    // What the branch itself demands outranks a tag that was taken from its name.
    const auto* property = tag.empty() ? nullptr : branch->FindProperty(schema.discriminator);
    if (property == nullptr || property->schema->values.empty()) continue;
    const std::vector<Json>& values = property->schema->values;
    sources_.Spend(sources_.root(), values.size());
    if (std::ranges::find(values, tag, &Json::Text) == values.end()) tag = values[0].Text();
  }
  schema.types &= types;
  schema.type_is_inferred = is_inferred;
  if (entry.mapped().second == Nullity::kUnsaid) schema.nullable = schema.types == Schema::kAnyType;
}

}  // namespace internal::reading

std::shared_ptr<const Schema> ReadSchema(const Json& schema) {
  internal::reading::Sources sources(schema);
  internal::reading::SchemaReader reader(sources, /*is_old_dialect=*/false);
  const Schema* read = reader.Read(&sources.root());
  reader.Finish({});
  if (!sources.first_broken_reference().empty()) throw Error(sources.first_broken_reference());
  return {reader.storage(), read};
}

}  // namespace gtest_mr
