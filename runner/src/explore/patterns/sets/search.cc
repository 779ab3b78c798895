// A search for a word that only one instance has finds that instance, and no other.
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
      const std::string& name = filter.parameter->name;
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
         (filter.field.empty() && Mentions(filter.parameter->description, field.name))))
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
  const ListScope scope = BareScope(trial, list);
  RequireMaking(trial, scope);
  bool is_said = false;
  const std::vector<const Field*> fields = SearchedFields(trial.domain, resource, filter, is_said);
  const bool ignores_case = IgnoresCase(filter.parameter->description);
  const bool finds_parts =
      !PromiseOf(filter.parameter->description, "substring|anywhere|contain|containing|part of")
           .empty() &&
      !HasWord(filter.parameter->description, "prefix first start begin beginning");
  CreateOptions options = scope.options;
  Words words;
  for (const Field* const field : fields) {
    words.push_back(trial.executor.ledger().NewMarker());
    const std::string word = ignores_case ? "M" + words.back().substr(1) : words.back();
    const bool has_room =
        field->schema->patterns.empty() && field->schema->max_length.value_or(40) >= 20;
    options.with[field->name] = finds_parts && has_room ? "an " + word + " x" : word;
  }
  const InstancePtr other = Make(trial, resource, scope.options);
  const InstancePtr instance = Make(trial, resource, options);
  Make(trial, resource, scope.options);
  const Listing all = ReadAll(trial, scope, Widest(list));
  if (ignores_case && !words.empty()) words.push_back(Uppercase(words[0]));

  for (const std::string& word : words) {
    Listing found;
    const bool is_found = trial.Await(*list.operation, [&] {
      return static_cast<bool>(
          (found = ReadAll(trial, scope, Widest(list).With(filter.parameter->name, word))).Find(*instance));
    });
    if (!is_found) RequireWhole(found);
    if (!is_found && (!is_said || !all.Find(*instance)))
      return Inconclusive(
          {Cause::kRelation,
           "the word is not found, but the document does not say what is searched"});
    if (is_found && !found.Find(*other)) continue;
    if (is_found && SaysAny(filter.parameter->description, "fuzzy|similar|relevance|typo"))
      return Withdraw("it also gives near matches");
    Judgement failure = Fail(is_found ? "a search gives a thing that lacks the word"
                                      : "a search does not find the thing that has the word");
    const View item = is_found ? other->seen : instance->seen;
    ShowingBoth(failure, all, found)
        .Saying("the thing: " + Brief(*item))
        .Since(found.Column(), is_found ? "Lacks" : "Contains", all.Cell(item));
    // A framework may document one search parameter on every list, also on those that have none.
    const auto lists_with_it = std::ranges::count_if(trial.domain.lists, [&](const List& each) {
      const ListParameter* const parameter = each.Find(filter.parameter->name);
      return parameter != nullptr && parameter->description == filter.parameter->description;
    });
    const bool is_boilerplate = is_found && !is_said && lists_with_it > 2 && !OnlyIn(all, found);
    return is_boilerplate ? Ask(failure,
                                "Should " + Ticked(filter.parameter->name) + " narrow the list of " +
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
