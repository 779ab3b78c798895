// What the domain file states of lists and their parameters.
#include "explore/analyst/corrections.h"
#include "explore/analyst/passes.h"
#include "explore/analyst/statement.h"
#include "explore/domain/fact_names.h"

namespace gtest_mr::internal::explore {
namespace {

List& ListNamed(Domain& domain, const Statement& place, const std::string& name) {
  const List* const list = FindBy(domain.lists, domain.FindOperation(name), &List::operation);
  if (list != nullptr) return Amend(list);
  Words known;
  for (const List& each : domain.lists) AddOnce(known, each.operation->Name());
  place.RefuseName(name, "list", known);
}

void StateHome(Domain& domain, Resource& resource, const Statement& fact) {
  for (List& list : domain.lists) {
    if (resource.home == &list) list.resource = nullptr;
  }
  resource.home = nullptr;
  if (fact.IsNull()) return;
  List& list = ListNamed(domain, fact, fact.Text());
  if (list.holder != nullptr && !resource.IsBelow(*list.holder) && list.resource != &resource)
    fact.Refuse("that list is below " + list.holder->name + ", and " + resource.name + " is not");
  if (list.resource != &resource) {
    if (list.resource != nullptr && list.resource->home == &list)
      Amend(list.resource).home = nullptr;
    std::tie(list.scope, list.scope_field, list.link_field) = std::tuple(nullptr, "", "");
  }
  list.resource = &resource;
  resource.home = &list;
  resource.stated.names_list = true;
}

std::string ItemField(const List& list, const Statement& fact) {
  const Resource* const resource = list.resource;
  return fact.FieldIn({&list.item, resource == nullptr ? nullptr : &resource->entity});
}

void ForgetParameter(List& list, const ListParameter& parameter, bool with_sorts) {
  std::erase_if(list.filters, [&](const Filter& filter) { return filter.parameter == &parameter; });
  std::erase_if(list.sorts, [&](const Sort& sort) {
    return with_sorts && (sort.query.Has(parameter.name) || sort.reversed.Has(parameter.name));
  });
  Paging& paging = list.paging;
  if (paging.size == &parameter)
    std::tie(paging.size, paging.most_size) = std::pair(nullptr, std::nullopt);
  if (paging.position == &parameter)
    paging = {.size = paging.size,
              .first_page = {},
              .most_size = paging.most_size,
              .has_links = paging.has_links};
  if (list.scope == &parameter && !parameter.required)
    std::tie(list.scope, list.scope_field) = std::pair(nullptr, "");
}

void StatePaging(List& list, const ListParameter& parameter, const Statement& entry) {
  const Statement fact = *entry.Find("paging");
  const std::optional<Paging::Kind> kind = EnumNamed<Paging::Kind>(kPagingNames, fact.Text());
  if (!kind)
    fact.RefuseName(fact.Text(), "kind of paging", {kPagingNames.begin(), kPagingNames.end()});
  const bool is_size = kind == Paging::Kind::kNone;
  const char* const key = is_size ? "most" : "first";
  entry.Members({"paging", key});
  const std::optional<Statement> number = entry.Find(key);
  const auto whole = number && !number->IsNull() ? std::optional(number->Whole()) : std::nullopt;
  Paging& paging = list.paging;
  if (is_size) {
    std::tie(paging.size, paging.most_size) = std::pair(&parameter, whole);
  } else {
    paging.is_position_vague = false;
    std::tie(paging.kind, paging.position, paging.first_page) =
        std::tuple(*kind, &parameter, whole);
  }
}

void StateOrder(const List& list, Sort& sort, const Statement& entry) {
  for (const Statement& fact : entry.Members({"by", "order"})) {
    if (fact.name() == "by") {
      sort.field = ItemField(list, fact);
    } else if (!fact.IsNull() && !IsAmong(fact.Text(), "ascending descending")) {
      fact.Refuse("`order` is `ascending` or `descending`");
    } else if (sort.query.size() > 1) {
      fact.Refuse("another parameter gives the order of this list");
    } else {
      sort.rises = fact.IsNull() ? std::nullopt : std::optional(fact.Text() == "ascending");
    }
  }
  // A guessed spelling of the other direction is no part of the statement.
  if (!sort.is_certain && sort.query.size() == 1) sort.reversed = Json();
  sort.is_certain = true;
  sort.source = Source::kUser;
}

void StateSort(List& list, const ListParameter& parameter, const Statement& entry) {
  const auto is_it = [&](const Sort& sort) {
    return sort.query.Has(parameter.name) && sort.query[parameter.name].Text() == entry.name();
  };
  if (entry.IsNull()) {
    std::erase_if(list.sorts, is_it);
    for (Sort& sort : list.sorts) {
      if (ValueOf(sort.reversed, parameter.name).Text() == entry.name()) sort.reversed = Json();
    }
    return;
  }
  if (std::ranges::none_of(list.sorts, is_it)) {
    const Json* const choice = FindBy(parameter.values, entry.name(), &Json::Text);
    const Json value = choice != nullptr ? *choice : Json(entry.name());
    list.sorts.push_back({Json::Object().With(parameter.name, value), "", std::nullopt});
  }
  for (Sort& sort : list.sorts) {
    if (is_it(sort)) StateOrder(list, sort, entry);
  }
}

// Two stated values for one member are each other's reverse.
void PairDirections(List& list) {
  for (Sort& rising : list.sorts) {
    const Sort* const falling = FindIf(list.sorts, [&](const Sort& other) {
      return other.source == Source::kUser && other.field == rising.field && other.rises == false;
    });
    if (falling != nullptr && rising.rises == true && rising.reversed.IsNull())
      rising.reversed = falling->query;
  }
}

void StateFilter(List& list, const ListParameter& parameter, const Statement& entry,
                 Filter filter) {
  const std::optional<Statement> inclusive = entry.Find("inclusive");
  if (inclusive)
    filter.is_inclusive = inclusive->IsNull() ? std::nullopt : std::optional(inclusive->Flag());
  for (const Statement& fact : entry.Members()) {
    const std::optional<Filter::Kind> kind = EnumNamed<Filter::Kind>(kFilterNames, fact.name());
    if (!kind) continue;
    if (fact.IsNull()) return;
    entry.Members({fact.name(), "inclusive"});
    const bool needs_no_field = kind == Filter::Kind::kSearch || kind == Filter::Kind::kInclude;
    filter = {.parameter = &parameter,
              .kind = *kind,
              .field = needs_no_field && fact.value() == Json(true) ? "" : ItemField(list, fact),
              .is_inclusive = filter.is_inclusive,
              .takes_many = filter.takes_many || parameter.IsList()};
  }
  if (filter.parameter == nullptr && inclusive)
    inclusive->Refuse("`inclusive` goes with `at_least` or `at_most`");
  filter.source = Source::kUser;
  if (filter.parameter != nullptr) list.filters.push_back(filter);
}

// The list is below the record whose address the path has, up to that parameter.
void StateHolder(const Domain& domain, List& list, const Statement& entry) {
  const Statement fact = entry.Members({"refers"})[0];
  if (fact.IsNull()) return;
  const Resource* const holder = &fact.ResourceIn(domain, fact.Text());
  const Words names = ParametersOf(list.operation->path);
  const std::size_t size = ParametersOf(holder->item_path).size();
  if (size == 0 || size > names.size() || names[size - 1] != entry.name())
    fact.Refuse("`refers` is for the parameter of the path that ends the address of one of " +
                holder->name + ", which is " + (size == 0 ? "not known" : holder->item_path));
  if (list.holder == nullptr || holder->IsBelow(*list.holder)) list.holder = holder;
  if (list.resource != nullptr && !list.resource->IsBelow(*list.holder)) {
    if (list.resource->home == &list) Amend(list.resource).home = nullptr;
    list.resource = nullptr;
  }
  std::tie(list.scope, list.scope_field, list.link_field) = std::tuple(nullptr, "", "");
}

void StateParameter(List& list, const Statement& entry) {
  Words known = {"paging", "first", "most", "sorts", "inclusive", "value", "refers"};
  known.insert(known.end(), kFilterNames.begin(), kFilterNames.end());
  entry.Members(known);
  known.clear();
  for (const ListParameter& each : list.parameters) known.push_back(each.name);
  const std::optional<Statement> value = entry.Find("value");
  for (const std::string& name : value ? ParametersOf(list.operation->path) : Words())
    known.push_back(name);
  if (!IsIn(entry.name(), known))
    entry.RefuseName(entry.name(), "parameter of " + list.operation->Name(), known);
  const ListParameter* const parameter = list.Find(entry.name());
  if (value) {
    entry.Members({"value"});
    if (parameter != nullptr &&
        (parameter->in_body || parameter->pointer != PointerStep(parameter->name)))
      value->Refuse("`value` is for a parameter of the path or the query");
    if (!value->IsNull()) list.span[entry.name()] = value->value();
    if (parameter != nullptr) ForgetParameter(list, *parameter, /*with_sorts=*/true);
    return;
  }
  const Filter* const inferred = FindBy(list.filters, parameter, &Filter::parameter);
  const Filter before = inferred != nullptr ? *inferred : Filter();
  const std::optional<Statement> sorts = entry.Find("sorts");
  const std::optional<Statement> paging = entry.Find("paging");
  ForgetParameter(list, *parameter, /*with_sorts=*/!sorts || sorts->IsNull());
  if (sorts) {
    entry.Members({"sorts"});
    for (const Statement& sort : sorts->Members()) StateSort(list, *parameter, sort);
    PairDirections(list);
  } else if (paging) {
    if (!paging->IsNull()) StatePaging(list, *parameter, entry);
  } else if (entry.Find("first") || entry.Find("most")) {
    entry.Refuse("`first` and `most` go with `paging`");
  } else if (!entry.IsNull()) {
    StateFilter(list, *parameter, entry, before);
  }
}

}  // namespace

void CorrectLists(Domain& domain, const Corrections& news) {
  for (const Statement& entry : StatementsOn("resources", news)) {
    if (const std::optional<Statement> home = entry.Find("list"))
      StateHome(domain, Amend(domain.FindResource(entry.name())), *home);
  }
  for (const Statement& entry : StatementsOn("lists", news)) {
    List& list = ListNamed(domain, entry, entry.name());
    for (const Statement& parameter : entry.Members()) {
      if (parameter.Find("refers")) {
        StateHolder(domain, list, parameter);
      } else {
        StateParameter(list, parameter);
      }
    }
    if (!entry.IsNull()) continue;
    for (const ListParameter& parameter : list.parameters)
      ForgetParameter(list, parameter, /*with_sorts=*/true);
  }
}

}  // namespace gtest_mr::internal::explore
