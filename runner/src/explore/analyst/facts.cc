#include "explore/analyst/facts.h"

#include "explore/domain/fact_names.h"
#include "service/addresses.h"

namespace gtest_mr::internal::explore {
namespace {

void PutFact(Json& facts, std::string_view key, const Json& value) {
  const bool is_empty = value.IsNull() || value.Text().empty() ||
                        ((value.IsArray() || value.IsObject()) && value.empty());
  if (!is_empty) facts[key] = value;
}

Json NameOrNull(const Operation* operation) {
  return operation == nullptr ? Json() : Json(operation->Name());
}

Json PointerOrNull(const std::string& field) {
  return field.empty() ? Json() : Json(PointerTo(field));
}

Json FieldFacts(const Field& field) {
  Json facts = Json::Object();
  const Reference& named = field.reference;
  PutFact(facts, "values", field.values);
  if (named.is_user) facts["refers_to_user"] = named.key.empty() ? "id" : "login";
  if (named.resource != nullptr)
    facts["refers"] = named.resource->name + (named.key.empty() ? "" : "/" + named.key);
  if (named.exists() && named.is_weak) facts["or_text"] = true;
  for (const auto& [name, trait] : kFieldTraits) {
    if (field.Is(*trait)) facts[name] = true;
  }
  return facts;
}

Json StateFacts(const StateMachine& machine) {
  Json facts = {{"field", machine.field}, {"actions", Json::Object()}};
  for (const Action& action : machine.actions) {
    if (facts["actions"].Has(action.name)) continue;
    Json& entry = facts["actions"][action.name] = {{"call", action.operation->Name()}};
    PutFact(entry, "set", action.fields);
    PutFact(entry, "to", action.target);
    PutFact(entry, "not_from", action.forbidden);
  }
  return facts;
}

}  // namespace

std::string LikelyIdOf(const Resource& resource) {
  if (resource.item_path.empty() || resource.IsNamedByItsCreate()) return "";
  Sources sources;
  for (const Field& field : resource.entity.fields) {
    if (field.schema->Is(Schema::kString)) sources[PointerStep(field.name)] = field.name;
    if (field.schema->Is(Schema::kInteger)) sources[PointerStep(field.name)] = 1;
  }
  const std::vector<Guess> guesses =
      GuessesFor({resource.item_path, resource.noun, resource.create}, sources);
  return guesses.empty() || guesses[0].sources.empty() ? "" : guesses[0].sources.back();
}

Json FactsOf(const Resource& resource) {
  Json facts = Json::Object();
  PutFact(facts, "create", NameOrNull(resource.create));
  PutFact(facts, "read", NameOrNull(resource.read));
  for (const Operation* const update : resource.updates) facts["updates"].Append(update->Name());
  PutFact(facts, "delete", NameOrNull(resource.remove));
  if (resource.home != nullptr) facts["list"] = resource.home->operation->Name();
  if (resource.parent != nullptr) facts["parent"] = resource.parent->name;
  PutFact(facts, "id", resource.stated.id.empty() ? LikelyIdOf(resource) : resource.stated.id);
  for (const std::string& member : resource.stated.key) facts["key"].Append(PointerTo(member));
  PutFact(facts, "owner", PointerOrNull(resource.owner_field));
  if (resource.label != nullptr) facts["marker"] = resource.label->name;
  if (const Privacy& privacy = resource.privacy; !privacy.secret_quote.empty())
    facts["private"] = privacy.secret_when.empty() ? Json(true) : privacy.secret_when;
  if (resource.pricing != nullptr) PutFact(facts, "price", resource.pricing->total);
  if (resource.machine != nullptr) facts["states"] = StateFacts(*resource.machine);
  Json fields = Json::Object();
  for (const Field& field : resource.body.fields) PutFact(fields, field.name, FieldFacts(field));
  // The run writes no other, so only its choices matter.
  for (const Field& field : resource.entity.fields) {
    if (resource.body.Find(field.name) == nullptr && !field.values.empty())
      fields[field.name] = {{"values", field.values}};
  }
  PutFact(facts, "fields", fields);
  return facts;
}

Json FactsOf(const List& list) {
  Json facts = Json::Object();
  const Paging& paging = list.paging;
  if (paging.size != nullptr) {
    Json& size = facts[paging.size->name] = {{"paging", kPagingNames[0]}};
    if (paging.most_size) size["most"] = *paging.most_size;
  }
  if (paging.position != nullptr) {
    Json& position = facts[paging.position->name] = {
        {"paging", kPagingNames.at(static_cast<std::size_t>(paging.kind))}};
    if (paging.first_page) position["first"] = *paging.first_page;
  }
  for (const Filter& filter : list.filters) {
    Json& entry = facts[filter.parameter->name];
    entry[kFilterNames.at(static_cast<std::size_t>(filter.kind))] =
        filter.field.empty() ? Json(true) : PointerOrNull(filter.field);
    if (filter.is_inclusive) entry["inclusive"] = *filter.is_inclusive;
  }
  for (const Sort& sort : list.sorts) {
    if (!sort.query.IsObject() || sort.query.empty() || sort.field.empty()) continue;
    const auto& [parameter, value] = *sort.query.Members().begin();
    Json& entry = facts[parameter]["sorts"][value.Text()] = {{"by", PointerTo(sort.field)}};
    // Otherwise another parameter gives the direction.
    if (sort.rises && sort.query.size() == 1)
      entry["order"] = *sort.rises ? "ascending" : "descending";
  }
  return facts;
}

Json FactsOf(const Domain& domain) {
  Json facts = {{"resources", Json::Object()}, {"lists", Json::Object()}};
  for (const Resource& resource : domain.resources)
    facts["resources"][resource.name] = FactsOf(resource);
  for (const List& list : domain.lists) {
    if (!facts["lists"].Has(list.operation->Name()))
      PutFact(facts["lists"], list.operation->Name(), FactsOf(list));
  }
  return facts;
}

}  // namespace gtest_mr::internal::explore
