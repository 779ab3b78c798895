#include "explore/crafter/undocumented.h"

#include "explore/crafter/models.h"

namespace gtest_mr::internal::explore {
namespace {

struct Demand {
  Supplies& supplies;
  const Experiments& experiments;
  const Resource& resource;
  const Complaint& complaint;
  Recipe& recipe;

  bool IsFor(const std::string& name) const {
    return complaint.Names(name) && resource.body.Find(name) == nullptr &&
           !recipe.HasUndocumented(name);
  }

  Field Member(const std::string& name, const Schema* schema, const std::string& prose = "") const {
    return supplies.domain.reader->FieldOf(&resource, name, schema, /*required=*/true, prose);
  }

  bool IsNested(const std::string& name) const {
    return std::ranges::any_of(resource.body.fields, [&](const Field& field) {
      return IsIn(name, supplies.domain.MembersOf(field), &Field::name);
    });
  }
};

// One that names a record of a kind which the run can make.
bool AddReference(const Demand& demand) {
  for (const std::string_view quoted : SplitAtEach(demand.complaint.whole, '"')) {
    const std::string name(quoted);
    const bool is_member = std::ranges::all_of(
        name, [](char byte) { return IsLetterOrDigit(byte) || byte == '_' || byte == '-'; });
    if (!is_member || !demand.IsFor(name) || demand.IsNested(name)) continue;
    const Resource* const kind = demand.Member(name, &Concrete(nullptr)).reference.resource;
    if (kind != nullptr && kind->parent == nullptr && demand.experiments.CanMake(*kind))
      return demand.recipe.undocumented_references.emplace(name, kind->name).second;
  }
  return false;
}

// One for which old records show a value.
bool AddFromOldRecords(const Demand& demand) {
  static const auto text = ReadSchema(Json::Parse(R"({"type": "string"})"));
  const std::vector<Json> records = demand.experiments.OldRecords();
  for (const Json& record : records) {
    if (!record.IsObject()) continue;
    for (const auto& [name, value] : record.Members()) {
      if (!demand.IsFor(name)) continue;
      const Field field = demand.Member(name, text.get());
      const std::vector<Json> models = ValuesModelledOn(field, /*is_name=*/false, records);
      if (!models.empty() && !field.Is(trait::kFreeText) && !field.Is(trait::kNameLike))
        return demand.recipe.undocumented.emplace(name, models[0]).second;
    }
  }
  return false;
}

// One that only the schema of replies has, as where a create takes any object.
bool AddFromReplySchema(const Demand& demand) {
  const Resource& resource = demand.resource;
  for (const Field& shown : resource.entity.fields) {
    if (!shown.required || !demand.IsFor(shown.name)) continue;
    const Field field = demand.Member(shown.name, shown.schema, shown.description);
    if (field.Is(trait::kRisky) || field.reference.exists() || field.Is(trait::kHasSyntax) ||
        !(field.IsText() || field.IsChoice()))
      continue;
    const std::vector<Json> values = field.IsText()   ? std::vector{Json(kMarkerGap)}
                                     : field.IsFlag() ? std::vector{Json(false)}
                                                      : field.values;
    for (const Json& value : values) {
      if (!demand.supplies.IsWithheld(*resource.create, &resource, field, value))
        return demand.recipe.undocumented.emplace(field.name, value).second;
    }
  }
  return false;
}

}  // namespace

bool AddUndocumented(Supplies& supplies, const Experiments& experiments, const Resource& resource,
                     const Complaint& complaint, Recipe& recipe) {
  const Demand demand{supplies, experiments, resource, complaint, recipe};
  return AddReference(demand) || AddFromOldRecords(demand) || AddFromReplySchema(demand);
}

}  // namespace gtest_mr::internal::explore
