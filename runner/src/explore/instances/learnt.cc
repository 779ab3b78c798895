#include "explore/instances/learnt.h"

#include "explore/domain/fingerprint.h"
#include "explore/domain/values.h"
#include "service/fields.h"

namespace gtest_mr::internal::explore {
namespace {

Json NamesAsJson(const std::set<std::string>& names) {
  return std::vector<std::string>(names.begin(), names.end());
}

std::set<std::string> NamesFrom(const Json& names) {
  std::set<std::string> set;
  for (const Json& name : names.IsArray() ? names : Json::Array()) set.insert(name.Text());
  return set;
}

Json RecipeAsJson(const Recipe& recipe) {
  Json styles = Json::Object();
  for (const auto& [field, style] : recipe.styles) {
    if (style > 0) styles[field] = style;
  }
  Json hints = Json::Object();
  for (const auto& [field, values] : recipe.hints) hints[field] = values;
  Json references = Json::Object();
  for (const auto& [field, resource] : recipe.references) references[field] = resource;
  Json preparations = Json::Object();
  for (const auto& [resource, steps] : recipe.preparations) preparations[resource] = steps;
  return {{"plain_numbers", NamesAsJson(recipe.plain_numbers)},
          {"references", references},
          {"base", NamesAsJson(recipe.base)},
          {"optional", NamesAsJson(recipe.optional)},
          {"refused", NamesAsJson(recipe.refused)},
          {"shown", NamesAsJson(recipe.shown)},
          {"styles", styles},
          {"hints", hints},
          {"preparations", preparations},
          {"has_counterpart", recipe.has_counterpart},
          {"needs_rich_parent", recipe.needs_rich_parent}};
}

Recipe RecipeFrom(const Json& json) {
  Recipe recipe;
  recipe.base = NamesFrom(ValueOf(json, "base"));
  recipe.optional = NamesFrom(ValueOf(json, "optional"));
  recipe.refused = NamesFrom(ValueOf(json, "refused"));
  recipe.shown = NamesFrom(ValueOf(json, "shown"));
  recipe.needs_rich_parent = ValueOf(json, "needs_rich_parent") == Json(true);
  recipe.has_counterpart = ValueOf(json, "has_counterpart") == Json(true);
  const Json styles = Merged({}, ValueOf(json, "styles"));
  for (const auto& [field, style] : styles.Members())
    recipe.styles[field] = style.IsUint() ? style.AsUint() : 0;
  const Json hints = Merged({}, ValueOf(json, "hints"));
  for (const auto& [field, values] : hints.Members()) {
    if (values.IsArray()) recipe.hints[field].assign(values.begin(), values.end());
  }
  recipe.plain_numbers = NamesFrom(ValueOf(json, "plain_numbers"));
  const Json references = Merged({}, ValueOf(json, "references"));
  for (const auto& [field, resource] : references.Members())
    recipe.references[field] = resource.Text();
  const Json preparations = Merged({}, ValueOf(json, "preparations"));
  for (const auto& [resource, steps] : preparations.Members()) {
    if (steps.IsArray()) recipe.preparations[resource] = steps;
  }
  recipe.is_recalled = true;
  return recipe;
}

}  // namespace

Json LearntAsJson(const Domain& domain, const Facts& facts) {
  Json learnt = Json::Object();
  for (const Resource& resource : domain.resources) {
    const auto recipe = facts.recipes.find(&resource);
    if (recipe == facts.recipes.end() || recipe->second->failure) continue;
    Json& entry = learnt[resource.name] = {{"document", FingerprintOf(*resource.create)},
                                           {"body", RecipeAsJson(*recipe->second)}};
    const auto pins = facts.listed_when.find(&resource);
    if (pins != facts.listed_when.end() && pins->second.IsObject())
      entry["listed_when"] = pins->second;
  }
  return learnt;
}

std::vector<Belief> BeliefsFromExperiments(const Domain& domain, const Facts& facts) {
  std::vector<Belief> beliefs;
  const auto add = [&](const std::string& subject, const std::string& says) {
    beliefs.push_back({subject, says, Source::kExperiment});
  };
  for (const Resource& resource : domain.resources) {
    if (facts.id_flows.contains(&resource))
      add(resource.name, "has its address from " + Joined(facts.id_flows.at(&resource), " and "));
  }
  for (const List& list : domain.lists) {
    const ListFacts known = facts.lists.contains(&list) ? facts.lists.at(&list) : ListFacts();
    if (known.first_page)
      add(list.operation->Name(),
          "counts its pages or items from " + std::to_string(*known.first_page));
    if (known.needs_scope == true) add(list.operation->Name(), "needs " + Ticked(list.scope->name));
  }
  return beliefs;
}

void Recall(const Domain& domain, const Json& learnt, Facts& facts) {
  for (const Resource& resource : domain.resources) {
    const Json* const entry = learnt.Find(resource.name);
    if (entry == nullptr || resource.create == nullptr ||
        ValueOf(*entry, "document") != FingerprintOf(*resource.create))
      continue;
    facts.recipes[&resource] = std::make_shared<const Recipe>(RecipeFrom(ValueOf(*entry, "body")));
    if (ValueOf(*entry, "listed_when").IsObject())
      facts.listed_when[&resource] = (*entry)["listed_when"];
  }
}

}  // namespace gtest_mr::internal::explore
