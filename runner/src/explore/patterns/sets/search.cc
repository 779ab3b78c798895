// A search for a word that only one thing has finds that thing, and no other.
#include <algorithm>

#include "explore/analyst/prose.h"
#include "explore/crafter/fields.h"
#include "explore/patterns/selecting.h"

namespace gtest_mr::internal::explore {
namespace {
namespace search {

void Propose(Proposals& proposals) {
  for (const List& list : proposals.domain.lists) {
    for (const Filter& filter : list.filters) {
      if (filter.kind != Filter::Kind::kSearch || list.resource == nullptr ||
          list.resource->create == nullptr)
        continue;
      const std::string& name = filter.knob->name;
      proposals.OnFilter(list, filter, Ticked(name) + " finds the one thing that has the word");
    }
  }
}

// Those that the parameter names or its description mentions; else the label.
std::vector<const Field*> SearchedFields(const Domain& domain, const Resource& resource,
                                         const Filter& filter, bool& is_said) {
  std::vector<const Field*> fields;
  for (const Field& field : resource.body.fields) {
    if (IsFreeText(field) && field.setter == Setter::kClient &&
        (field.name == filter.field ||
         (filter.field.empty() && Mentions(filter.knob->description, field.name))))
      fields.push_back(&field);
  }
  is_said = !fields.empty();
  if (!is_said && LabelOf(domain, resource) != nullptr) fields.push_back(LabelOf(domain, resource));
  return fields;
}

Judgement Run(Trial& trial) {
  const List& list = trial.list();
  const Resource& resource = *list.resource;
  const Filter& filter = list.FilterOn(trial.BoundText("parameter"));
  const Site site = BareSite(trial, list);
  RequireMaking(trial, site);
  bool is_said = false;
  const std::vector<const Field*> fields = SearchedFields(trial.domain, resource, filter, is_said);
  const bool ignores_case = IgnoresCase(filter.knob->description);
  const bool finds_parts =
      !PromiseOf(filter.knob->description, "substring|anywhere|contain|containing|part of")
           .empty() &&
      !HasWord(filter.knob->description, "prefix first start begin beginning");
  Order order = site.order;
  Words words;
  for (const Field* const field : fields) {
    words.push_back(trial.executor.ledger().NewMarker());
    const std::string word = ignores_case ? "M" + words.back().substr(1) : words.back();
    const bool has_room =
        field->schema->patterns.empty() && field->schema->max_length.value_or(40) >= 20;
    order.with[field->name] = finds_parts && has_room ? "an " + word + " x" : word;
  }
  const ThingPtr other = Make(trial, resource, site.order);
  const ThingPtr thing = Make(trial, resource, order);
  Make(trial, resource, site.order);
  const Listing all = ReadAll(trial, site, Widest(list));
  if (ignores_case && !words.empty()) words.push_back(Uppercase(words[0]));

  for (const std::string& word : words) {
    Listing found;
    const bool is_found = trial.Await(*list.operation, [&] {
      return static_cast<bool>(
          (found = ReadAll(trial, site, Widest(list).With(filter.knob->name, word))).Find(*thing));
    });
    if (!is_found) RequireWhole(found);
    if (!is_found && (!is_said || !all.Find(*thing)))
      return Inconclusive(
          {Cause::kRelation,
           "the word is not found, but the document does not say what is searched"});
    if (is_found && !found.Find(*other)) continue;
    if (is_found && SaysAny(filter.knob->description, "fuzzy|similar|relevance|typo"))
      return Withdraw("it also gives near matches");
    Judgement failure = Fail(is_found ? "a search gives a thing that lacks the word"
                                      : "a search does not find the thing that has the word");
    const View item = is_found ? other->seen : thing->seen;
    ShowingBoth(failure, all, found)
        .Saying("the thing: " + Brief(*item))
        .Since(found.Column(), is_found ? "Lacks" : "Contains", all.Cell(item));
    // A framework may document one search parameter on every list, also on those that have none.
    const auto lists_with_it = std::ranges::count_if(trial.domain.lists, [&](const List& each) {
      const Knob* const knob = each.Find(filter.knob->name);
      return knob != nullptr && knob->description == filter.knob->description;
    });
    const bool is_boilerplate = is_found && !is_said && lists_with_it > 2 && !OnlyIn(all, found);
    return is_boilerplate ? Ask(failure,
                                "Should " + Ticked(filter.knob->name) + " narrow the list of " +
                                    list.noun + "?",
                                /*holds_if_yes=*/true)
                          : failure;
  }
  if (words.empty()) return Inconclusive({Cause::kData, "it has no field of text to search for"});
  return Pass(Counted(words.size(), "word") + " found the one thing");
}

}  // namespace search
}  // namespace

extern const Pattern kSearch{"search", "sets", search::Propose, search::Run};

}  // namespace gtest_mr::internal::explore
