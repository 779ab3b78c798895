// What the document says that a list shows, and what it leaves out.
#include "explore/analyst/meanings.h"
#include "explore/analyst/passes.h"

namespace gtest_mr::internal::explore {
namespace {

// The single values that stand beside the items. `name` has the names of all objects around one.
void ReadEnvelope(List& list, const Schema& part, const std::string& name, int depth) {
  if (part.Is(Schema::kArray) || depth > 3) return;
  for (const Schema::Property& member : part.properties)
    ReadEnvelope(list, Concrete(member.schema), name + " " + member.name, depth + 1);
  if (depth == 0 || !part.properties.empty()) return;
  list.ConcludeIf(HasWord(name, term::kFigures), trait::kHasTotal, Source::kName);
  list.ConcludeIf(part.Is(Schema::kBoolean) && HasWord(part.description, term::kDoubtfulPromises),
                  trait::kMayPromiseInVain, Source::kProse);
}

// "member_count" or "num_tasks", but not "open_task_count".
void FindCounter(List& list) {
  if (list.holder == nullptr || list.holder->create == nullptr || list.holder->read == nullptr)
    return;
  const Field* const counter = FindIf(list.holder->entity.fields, [&](const Field& field) {
    return field.IsNumber() && HasWord(field.name, term::kCounters) &&
           StemBut(field.name, term::kCounters + term::kOf) == StemOf(list.noun);
  });
  if (counter == nullptr) return;
  list.counter = counter->name;
  list.ConcludeIf(!counter->description.empty(), trait::kCounterDescribed, Source::kProse);
}

// A bare `deleted=true` often shows the deleted records alone, whatever its description says. Every
// other relation would then look at a list that no new record can join.
bool MayShowOnlyDeleted(const List& list, const Filter& filter) {
  return HasOnlyWords(TextBut(filter.parameter->name, term::kIs), term::kDeletionMarks) &&
         list.resource != nullptr && list.resource->body.Find(filter.field) == nullptr;
}

void ReadFilter(List& list, Filter& filter) {
  const ListParameter& parameter = *filter.parameter;
  if (filter.kind == Filter::Kind::kInclude) {
    // The words of "includedrafts" are not set apart.
    constexpr std::string_view kVerb = "include";
    const bool is_one_word =
        WordsOf(parameter.name).size() == 1 && parameter.name.starts_with(kVerb);
    filter.included_state =
        StemBut(parameter.name.substr(is_one_word ? kVerb.size() : 0), term::kIncludingSwitches);
    if (!filter.field.empty() && !MayShowOnlyDeleted(list, filter))
      list.widest[parameter.name] = true;
  }
  for (const Json& value : parameter.values) {
    if (IsAmong(Lowercase(value.Text()), term::kEverything) && !parameter.IsList())
      list.widest[parameter.name] = value;
  }
  // The operation's own prose may speak for its search.
  const std::string prose = filter.kind == Filter::Kind::kSearch ? ProseOf(*list.operation) : "";
  const std::string on_case = PromiseOf(prose, term::kIgnoresCase);
  Amend(&parameter)
      .ConcludeIf(Mentions(on_case, parameter.name) || HasWord(on_case, term::kSearch),
                  trait::kIgnoresCase, Source::kProse);
  Amend(&parameter)
      .ConcludeIf(SaysAny(prose, term::kPatternSyntaxes), trait::kTakesPatterns, Source::kProse);
  // A search that cannot be left out shows most with its wildcard.
  if (parameter.required && parameter.Is(trait::kTakesPatterns) &&
      (prose + parameter.description).find('*') != std::string::npos)
    list.widest[parameter.name] = "*";
  if (list.resource == nullptr) return;
  filter.is_by_owner = Mentions(filter.field, list.resource->owner_field);
  for (const Field& field : list.resource->body.fields) {
    if (filter.kind == Filter::Kind::kSearch && field.Is(trait::kFreeText) && field.IsClients() &&
        (filter.field.empty() ? Mentions(parameter.description, field.name)
                              : field.name == filter.field))
      filter.searched.push_back(&field);
  }
}

Hiding HidingBy(const Field& field, const std::string& prose) {
  const std::string said = SentenceSaying(prose + "\n\n" + field.description, term::kSaysUnlisted);
  const std::string promise = SentenceSaying(prose, term::kSaysListed);
  const std::vector<Json> values = field.IsTime() ? std::vector<Json>(1) : field.Choices();
  return {field.Is(trait::kMayHide) || Mentions(said, field.name), Mentions(promise, field.name),
          ValuesNamedIn(said, values), ValuesNamedIn(promise, values)};
}

bool ListsAll(const std::string& prose) {
  return IsAmong(FirstWordOf(PromiseOf(prose, term::kEveryItem)), term::kWholeListOpenings) &&
         !IsHedged(prose) && !HasWord(prose, term::kSomeItems);
}

void ReadProse(List& list) {
  const std::string prose = ProseOf(*list.operation);
  list.ConcludeIf(SaysAny(prose, term::kUnitingFilters), trait::kUnitesFilters, Source::kProse);
  if (list.membership != nullptr) {
    list.ConcludeIf(HasWord(list.noun, term::kPublic), trait::kOpenToAll, Source::kName);
    list.ConcludeIf(SaysAny(prose, term::kOpenToAll), trait::kOpenToAll, Source::kProse);
  }
  if (!list.user_parameter.empty()) {
    list.ConcludeIf(ListsAll(prose), trait::kListsAll, Source::kProse);
    list.ConcludeIf(SaysAny(prose, term::kByAuthor) && !HasWord(prose, term::kConjunctions),
                    trait::kByAuthor, Source::kProse);
  }
  if (list.resource == nullptr) return;
  list.ConcludeIf(IsSameSchema(list.item, list.resource->entity), trait::kListsWhole,
                  Source::kStructure);
  const Operation* const remove = list.resource->remove;
  list.ConcludeIf(
      remove != nullptr &&
          !SentenceSaying(ProseOf(*remove) + "\n\n" + prose, term::kDropsDeleted).empty(),
      trait::kDropsDeleted, Source::kProse);
  for (const Field& field : list.resource->body.fields) {
    if (field.IsChoice() || field.IsTime()) list.hiding[field.name] = HidingBy(field, prose);
  }
}

}  // namespace

void ReadListPromises(Domain& domain, const FieldReader& reader) {
  std::map<std::pair<std::string, std::string>, int> uses;  // by name and description
  for (const List& list : domain.lists) {
    for (const ListParameter& each : list.parameters) ++uses[{each.name, each.description}];
  }
  for (List& list : domain.lists) {
    reader.Read(list.item, nullptr);
    for (ListParameter& parameter : list.parameters) {
      reader.Read(parameter, nullptr);
      parameter.Adopt(MeaningAsFilter(parameter));
    }
    for (Filter& filter : list.filters) {
      ListParameter& parameter = Amend(filter.parameter);
      ReadFilter(list, filter);
      parameter.ConcludeIf(
          filter.kind == Filter::Kind::kSearch && uses[{parameter.name, parameter.description}] > 2,
          trait::kOnManyLists, Source::kProse);
    }
    FindCounter(list);
    list.ConcludeIf(HasHeader(*list.operation, term::kFigures), trait::kHasTotal, Source::kName);
    ReadEnvelope(list, Concrete(list.envelope), "", 0);
    ReadProse(list);
  }
}

}  // namespace gtest_mr::internal::explore
