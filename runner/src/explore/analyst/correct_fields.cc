// What the domain file states of the fields of a resource.
#include "explore/analyst/corrections.h"
#include "explore/analyst/passes.h"
#include "explore/analyst/side_effects.h"
#include "explore/analyst/statement.h"
#include "explore/domain/fact_names.h"

namespace gtest_mr::internal::explore {
namespace {

void Retract(Conclusions& part, const Trait& trait) {
  Conclusions rest;
  for (const auto& [other, source, quote] : part.conclusions()) {
    if (other != &trait) rest.Conclude(*other, source, quote);
  }
  part = rest;
}

// "depots", or "depots/code" for one that is named by that member.
Reference StatedReference(const Domain& domain, const Statement& fact) {
  Reference reference{.source = Source::kUser};
  if (fact.IsNull()) return reference;
  const std::string text = fact.Text();
  if (fact.name() == "refers_to_user") {
    if (!IsAmong(text, "id login")) fact.Refuse("`refers_to_user` is `id` or `login`");
    return {.key = text == "id" ? "" : text, .is_user = true, .source = Source::kUser};
  }
  const std::size_t slash = std::min(text.find('/'), text.size());
  reference.resource = &fact.ResourceIn(domain, text.substr(0, slash));
  if (slash == text.size()) return reference;
  const Shape& entity = reference.resource->entity;
  Words known;
  for (const Field& field : entity.fields) known.push_back(field.name);
  reference.key = text.substr(slash + 1);
  if (!entity.is_open && !IsIn(reference.key, known))
    fact.RefuseName(reference.key, "field of " + reference.resource->name, known);
  return reference;
}

// The executor keeps a write from harming what such a field names, and must go on doing so.
bool IsGuarded(const Field& field) {
  return field.reference.resource != nullptr && !field.harm.empty();
}

void StateReference(const Domain& domain, Field& field, const Statement& fact) {
  const Reference stated = StatedReference(domain, fact);
  if (IsGuarded(field) && field.reference.resource != stated.resource) return;
  const bool was_unknown_id = field.Is(trait::kIdOrUuid) && !field.reference.exists();
  field.reference = stated;
  if (field.owner != nullptr && field.harm.empty()) field.harm = HarmOfNaming(*field.owner, field);
  const bool names_own =
      stated.is_user || (stated.resource != nullptr && stated.resource->create != nullptr);
  if (was_unknown_id && names_own && !field.Is(trait::kServers) && !field.Is(trait::kOwnId))
    Retract(field, trait::kRisky);
  // A made-up id could be somebody's.
  field.ConcludeIf(!stated.exists() && field.Is(trait::kIdOrUuid), trait::kRisky, Source::kUser);
}

void StateTrait(Field& field, const Trait& trait, bool holds) {
  Retract(field, trait);
  field.ConcludeIf(holds, trait, Source::kUser);
  field.ConcludeIf(holds && &trait == &trait::kServers, trait::kRisky, Source::kUser);
  if (holds && (&trait == &trait::kServers || &trait == &trait::kImmutable))
    Retract(field, trait::kWritable);
}

Words FieldKeys() {
  Words keys = {"values", "required", "refers", "refers_to_user", "or_text", "shown_as"};
  for (const NamedTrait& each : kFieldTraits) keys.emplace_back(each.name);
  return keys;
}

// `domain` is null until the fields have their references.
void StateField(const Domain* domain, Field& field, const Statement& entry) {
  static const Words keys = FieldKeys();
  if (entry.IsNull()) {
    for (const NamedTrait& each : kFieldTraits) Retract(field, *each.trait);
    field.values.clear();
    if (domain != nullptr) StateReference(*domain, field, entry);
  }
  for (const Statement& fact : entry.Members(keys)) {
    if (const NamedTrait* const named = FindBy(kFieldTraits, fact.name(), &NamedTrait::name)) {
      StateTrait(field, *named->trait, fact.Flag());
    } else if (fact.name() == "required") {
      field.required = fact.Flag();
    } else if (fact.name() == "values") {
      field.values.clear();
      for (const Statement& value : fact.Items()) field.values.push_back(value.value());
      std::erase(field.values, Json());
    } else if (domain != nullptr && fact.name().starts_with("refers")) {
      StateReference(*domain, field, fact);
    }
  }
  if (const std::optional<Statement> weak = entry.Find("or_text"); weak && !IsGuarded(field))
    field.reference.is_weak = weak->Flag();
}

void StateShape(const Domain* domain, Shape& shape, const Statement& entry) {
  if (const Field* const field = shape.Find(entry.name())) StateField(domain, Amend(field), entry);
}

// Calls `correct(resource, entry)` for each entry under a `fields`.
template <typename Correct>
void ForEachField(const Domain& domain, const Corrections& news, Correct correct) {
  for (const Statement& entry : StatementsOn("resources", news)) {
    const std::optional<Statement> fields = entry.Find("fields");
    if (!fields) continue;
    for (const Statement& field : fields->Members())
      correct(Amend(domain.FindResource(entry.name())), field);
  }
}

// Also the members of the objects in its body.
std::vector<Field> FieldsWithin(const Domain& domain, const Resource& resource) {
  std::vector<Field> fields = resource.body.fields;
  for (std::size_t start = 0, depth = 0; depth < 2; ++depth) {
    for (const std::size_t end = fields.size(); start < end; ++start)
      std::ranges::move(domain.MembersOf(fields[start]), std::back_inserter(fields));
  }
  for (const auto& [update, input] : resource.update_inputs)
    fields.insert(fields.end(), input.fields.begin(), input.fields.end());
  fields.insert(fields.end(), resource.entity.fields.begin(), resource.entity.fields.end());
  return fields;
}

void CheckField(const Domain& domain, const Resource& resource, const Statement& entry) {
  const std::vector<Field> fields = FieldsWithin(domain, resource);
  const Field* const field = FindBy(fields, entry.name(), &Field::name);
  if (field == nullptr) {
    Words known;
    for (const Field& each : fields) AddOnce(known, each.name);
    entry.RefuseName(entry.name(), "field of " + resource.name, known);
  }
  Field stated = *field;
  StateField(&domain, stated, entry);
  for (const Statement& fact : entry.IsNull() ? std::vector{entry} : entry.Members()) {
    const bool is_reference = entry.IsNull() || fact.name().starts_with("refers");
    if (is_reference && IsGuarded(*field) &&
        StatedReference(domain, fact).resource != field->reference.resource)
      fact.Refuse(Ticked(field->name) + " may name one of the " + field->reference.resource->noun +
                  ", and " + field->harm +
                  "; this file cannot switch off that safety rule, but `values` in the config can");
    if (fact.name() != "shown_as" || entry.IsNull()) continue;
    if (resource.body.Find(entry.name()) == nullptr || resource.read == nullptr)
      fact.Refuse("`shown_as` is for a field of the create, of a resource that has a read");
    if (!fact.IsNull()) fact.FieldIn({&resource.entity});
  }
}

// A list that found its items by the field can no longer do so.
void Unlink(Domain& domain, Resource& resource, const Field& field) {
  for (List& list : domain.lists) {
    if (list.resource != &resource) continue;
    if (list.scope_field == field.name && field.reference.source == Source::kUser &&
        !field.reference.exists())
      std::tie(list.scope, list.scope_field) = std::pair(nullptr, "");
    if (list.link_field != field.name || field.reference.resource == list.holder) continue;
    list.link_field.clear();
    list.resource = nullptr;
    if (resource.home == &list) resource.home = nullptr;
  }
}

void StateMarker(Resource& resource, const Statement& fact) {
  resource.label = fact.IsNull() ? nullptr : resource.body.Find(fact.FieldIn({&resource.body}));
  if (!fact.IsNull() && (resource.label == nullptr || !resource.label->IsText() ||
                         resource.label->reference.is_strong()))
    fact.Refuse("a marker needs a field of the create that takes any text");
}

// Others name an instance as its address does.
void ReferById(Field& field) {
  Reference& reference = field.reference;
  if (reference.resource != nullptr && reference.key.empty())
    reference.key = FieldAt(reference.resource->stated.id);
}

class StatedReader final : public Reader {
 public:
  StatedReader(std::unique_ptr<const Reader> reader, const Domain& domain, Corrections news)
      : reader_(std::move(reader)), domain_(domain), news_(std::move(news)) {
    ForEachField(domain_, news_, [&](const Resource& resource, const Statement& entry) {
      entries_.emplace(std::pair(&resource, entry.name()), entry);
    });
  }

  const Conclusions& Name(const std::string& name) const override { return reader_->Name(name); }
  Field FieldOf(const Resource* owner, const std::string& name, const Schema* schema, bool required,
                const std::string& description) const override {
    return Stated(reader_->FieldOf(owner, name, schema, required, description));
  }
  Field MemberOf(const Field& object, const std::string& name) const override {
    return Stated(reader_->MemberOf(object, name));
  }
  Field ItemOf(const Field& array) const override { return Stated(reader_->ItemOf(array)); }
  Conclusions Figure(const List& list, const std::string& name) const override {
    return reader_->Figure(list, name);
  }
  Complaint ComplaintIn(const Record& refusal) const override {
    return reader_->ComplaintIn(refusal);
  }
  bool SpeaksOf(const Complaint& complaint, const Field& field,
                const Resource& kind) const override {
    return reader_->SpeaksOf(complaint, field, kind);
  }
  bool StandsFor(const Json& entry, const Json& key, const Json* record,
                 const std::string& noun) const override {
    return reader_->StandsFor(entry, key, record, noun);
  }

 private:
  Field Stated(Field field) const {
    const auto entry = entries_.find({field.owner, field.name});
    if (entry != entries_.end()) StateField(&domain_, field, entry->second);
    ReferById(field);
    return field;
  }

  const std::unique_ptr<const Reader> reader_;
  const Domain& domain_;
  const Corrections news_;
  std::map<std::pair<const Resource*, std::string>, Statement> entries_;
};

}  // namespace

void CorrectShapes(Domain& domain, const Corrections& news) {
  ForEachField(domain, news, [&](Resource& resource, const Statement& entry) {
    StateShape(nullptr, resource.body, entry);
    StateShape(nullptr, resource.entity, entry);
    const std::optional<Statement> refers = entry.Find("refers");
    if (refers && !refers->IsNull())
      AddOnce(resource.references, StatedReference(domain, *refers).resource);
  });
}

void CorrectFields(Domain& domain, const Corrections& news) {
  ForEachField(domain, news, [&](Resource& resource, const Statement& entry) {
    CheckField(domain, resource, entry);
    StateShape(&domain, resource.body, entry);
    StateShape(&domain, resource.entity, entry);
    for (auto& [update, input] : resource.update_inputs) {
      for (const Shape* const shape : {&input, &Amend(update).input}) {
        const Field* const field = shape->Find(entry.name());
        if (field == nullptr) continue;
        // What a create needs, an update need not repeat.
        const bool is_required = field->required;
        StateField(&domain, Amend(field), entry);
        if (resource.body.Find(entry.name()) != nullptr) Amend(field).required = is_required;
      }
      const Field* const written = input.Find(entry.name());
      if (written != nullptr && entry.Find("shown_as")) Retract(Amend(written), trait::kWritable);
    }
    const Field* const field = resource.body.Find(entry.name());
    if (field == nullptr) return;
    // A relation of its own compares it, and no rule is to look for it under its name.
    if (entry.Find("shown_as")) Amend(field).Conclude(trait::kServers, Source::kUser);
    Unlink(domain, resource, *field);
    if (resource.label == field && (!field->IsText() || field->reference.is_strong()))
      resource.label = nullptr;
  });
  for (const Statement& entry : StatementsOn("resources", news)) {
    if (const std::optional<Statement> marker = entry.Find("marker"))
      StateMarker(Amend(domain.FindResource(entry.name())), *marker);
  }
  for (Resource& resource : domain.resources) {
    std::ranges::for_each(resource.body.fields, ReferById);
    for (auto& [update, input] : resource.update_inputs)
      std::ranges::for_each(input.fields, ReferById);
  }
}

std::unique_ptr<const Reader> CorrectingReader(std::unique_ptr<const Reader> reader,
                                               const Domain& domain, const Corrections& news) {
  if (StatementsOn("resources", news).empty()) return reader;
  return std::make_unique<const StatedReader>(std::move(reader), domain, news);
}

}  // namespace gtest_mr::internal::explore
