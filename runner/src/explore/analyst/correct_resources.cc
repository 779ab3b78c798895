// What the domain file states of a resource as a whole.
#include "explore/analyst/corrections.h"
#include "explore/analyst/facts.h"
#include "explore/analyst/passes.h"
#include "explore/analyst/statement.h"
#include "explore/domain/fact_names.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr const char* kStatedQuote = "so the domain file states";

// Takes out the members that are the same in both, down to that depth.
void DropKnown(Json& stated, const Json* inferred, int depth) {
  if (!stated.IsObject() || inferred == nullptr) return;
  Words known;
  for (const auto& [key, value] : stated.Members()) {
    const Json* const same = inferred->Find(key);
    if (same != nullptr && *same == value) known.push_back(key);
    if (depth > 0) DropKnown(stated[key], same, depth - 1);
  }
  for (const std::string& key : known) stated.Erase(key);
}

Resource& ResourceOf(Domain& domain, const Statement& entry) {
  return Amend(domain.FindResource(entry.name()));
}

// Calls `correct(resource, statement)` for each resource that has the key.
template <typename Correct>
void ForEachStated(Domain& domain, const Corrections& news, const std::string& key,
                   Correct correct) {
  for (const Statement& entry : StatementsOn("resources", news)) {
    if (const std::optional<Statement> fact = entry.Find(key))
      correct(ResourceOf(domain, entry), *fact);
  }
}

const Operation* StatedCreate(const Domain& domain, const Statement& fact, bool is_proposed) {
  const Operation* const create = fact.OperationIn(domain);
  if (create == nullptr) return nullptr;
  if (create->method != "POST" && (create->method != "PUT" || !EndsInParameter(create->path)))
    fact.Refuse("a create is a POST, or a PUT whose path ends with the new name");
  if (const Resource* const other = FindBy(domain.resources, create, &Resource::create))
    fact.Refuse(create->Name() + " creates " + other->name + "; state it under that name");
  // Any other write is sent only to the run's own instances, and a create need not be.
  const Resource* const holder = domain.HolderOf(WithoutLastSegment(create->path));
  if (is_proposed && (holder == nullptr || holder->create == nullptr))
    fact.Refuse("only a person can say that " + create->Name() +
                " creates something, under `stated`");
  return create;
}

const Operation* WriteAt(const Domain& domain, const Resource& resource, const Statement& fact) {
  const Operation* const write = fact.OperationIn(domain);
  if (write == nullptr || (fact.name() == "updates" && IsIn(write, resource.updates))) return write;
  const bool is_fit = fact.name() == "delete"
                          ? write->method == "DELETE"
                          : write->body && IsAmong(write->method, "PUT PATCH POST");
  if (!is_fit || resource.item_path.empty() || OutlineOf(write->path) != resource.Kind())
    fact.Refuse(write->Name() + " cannot be its " +
                (fact.name() == "delete" ? "delete" : "update") +
                ", which must be such a write on the path of its `read`");
  return write;
}

Resource Restated(const Domain& domain, const Paths& paths, const Statement& entry,
                  Resource resource, bool is_proposed) {
  const std::optional<Statement> create = entry.Find("create");
  const std::optional<Statement> read = entry.Find("read");
  if (create || read) {
    const Operation* const maker =
        create ? StatedCreate(domain, *create, is_proposed) : resource.create;
    const Operation* const shower = read ? read->OperationIn(domain) : nullptr;
    if (shower != nullptr && (shower->method != "GET" || !EndsInParameter(shower->path)))
      read->Refuse("a read is a GET whose path ends with a parameter; for a list, state `list`");
    const std::string item_path = !read               ? resource.item_path
                                  : shower != nullptr ? shower->path
                                                      : "";
    if (maker == nullptr && item_path.empty()) entry.Refuse("it needs a `create` or a `read`");
    resource = ResourceAt(paths, maker, item_path);
    resource.name = entry.name();
    resource.source = Source::kUser;
    resource.stated.names_read = shower != nullptr;
  }
  if (const std::optional<Statement> remove = entry.Find("delete"))
    resource.remove = WriteAt(domain, resource, *remove);
  if (const std::optional<Statement> updates = entry.Find("updates")) {
    std::vector<const Operation*> writes;
    for (const Statement& update : updates->Items())
      AddOnce(writes, WriteAt(domain, resource, update));
    std::erase(writes, nullptr);
    resource.updates = writes;
  }
  return resource;
}

void CheckNames(const Statement& given, const std::string& what, const Words& known, bool is_open) {
  for (const Statement& member : given.Members()) {
    if (!is_open && !IsIn(member.name(), known)) member.RefuseName(member.name(), what, known);
  }
}

// A name that starts with "?" adds a query parameter that the document lacks.
void StateParameters(Resource& resource, const Statement& fact) {
  static const Schema anything;
  Operation& create = Amend(resource.create);
  Words known;
  for (const openapi::Parameter& each : create.parameters) known.push_back(each.name);
  for (const Statement& given : fact.Members()) {
    const bool is_added = given.name().size() > 1 && given.name().starts_with('?');
    const std::string name = given.name().substr(is_added ? 1 : 0);
    if (!IsIn(name, known) && !is_added) {
      given.RefuseName(
          name,
          "parameter of " + create.Name() + " (write \"?" + name + "\" to add it to the query)",
          known);
    }
    if (!IsIn(name, known)) create.parameters.push_back({.name = name, .schema = &anything});
    resource.stated.parameters[name] = given.value();
  }
}

void StateMaking(Resource& resource, const Statement& fact) {
  if (fact.IsNull()) return;
  if (resource.create == nullptr)
    fact.Refuse("no operation creates " + resource.name + "; state its `create`");
  if (fact.name() == "setup") {
    resource.stated.setup = fact.value().IsArray() ? fact.value() : Json::Array();
  } else if (fact.name() == "body") {
    Words known;
    for (const Field& field : resource.body.fields) known.push_back(field.name);
    CheckNames(fact, "field of " + resource.create->Name(), known, resource.body.is_open);
    resource.stated.body = fact.value();
  } else {
    StateParameters(resource, fact);
  }
}

void StateMembers(Resource& resource, const Statement& entry) {
  for (const Statement& fact : entry.Members()) {
    const std::string& key = fact.name();
    const auto field = [&](const Statement& part) {
      return part.IsNull() ? "" : part.FieldIn({&resource.entity});
    };
    if (key == "owner") resource.owner_field = field(fact);
    if (key == "id" && !fact.IsNull()) resource.stated.id = PointerTo(field(fact));
    if (IsAmong(key, "setup body parameters")) StateMaking(resource, fact);
    for (const Statement& member : key == "key" ? fact.Items() : std::vector<Statement>())
      resource.stated.key.push_back(member.FieldIn({&resource.entity}));
    if (key == "parent" &&
        fact.value() != (resource.parent == nullptr ? Json() : Json(resource.parent->name)))
      fact.Refuse(
          "a parent follows from the path of the create; for a field that names one, state "
          "`refers`");
  }
}

Json StateIn(const StateMachine& machine, const Statement& fact) {
  // By its text, since a file may quote `true` or a number.
  if (const Json* const state = FindBy(machine.states, fact.value().Text(), &Json::Text))
    return *state;
  Words known;
  for (const Json& state : machine.states) known.push_back(state.Text());
  fact.RefuseName(fact.value().Text(), "state", known);
}

void StateAction(const Domain& domain, StateMachine& machine, const Statement& entry) {
  if (entry.IsNull() && std::erase_if(machine.actions, [&](const Action& each) {
                          return each.name == entry.name();
                        }) > 0)
    return;
  const Action* const known = FindBy(machine.actions, entry.name(), &Action::name);
  Action action = known != nullptr ? *known : Action{{}, entry.name()};
  for (const Statement& fact : entry.Members({"call", "set", "to", "not_from"})) {
    if (fact.name() == "call") {
      action.operation = fact.OperationIn(domain);
      if (const Resource* const made =
              action.operation == nullptr ? nullptr : domain.CreatedBy(*action.operation))
        fact.Refuse("it is taken to create " + made->name + "; set that resource to null");
      if (action.operation == nullptr || action.operation->only_reads() ||
          !LeadsThrough(action.operation->path, machine.resource->item_path))
        fact.Refuse("an action is a write at or below " + machine.resource->item_path);
    } else if (fact.name() == "set") {
      fact.Members();
      action.fields = Merged({}, fact.value());
    } else if (fact.name() == "to") {
      action.target = fact.IsNull() ? Json() : StateIn(machine, fact);
    } else {
      action.forbidden.clear();
      for (const Statement& state : fact.Items())
        action.forbidden.push_back(StateIn(machine, state));
      action.quote = kStatedQuote;
      action.Conclude(trait::kPlainRule, Source::kUser);
      action.ConcludeIf(IsIn(action.target, action.forbidden), trait::kForbidsRepeat,
                        Source::kUser);
    }
  }
  if (action.operation == nullptr) {
    Words names;
    for (const Action& each : machine.actions) names.push_back(each.name);
    entry.RefuseName(entry.name(), "action, and a new one needs `call`", names);
  }
  if (known != nullptr) {
    Amend(known) = action;
  } else if (!action.operation->exclusion) {
    machine.actions.push_back(action);
  }
}

void StateMachineOf(Domain& domain, Resource& resource, const Statement& fact) {
  fact.Members({"field", "actions"});
  StateMachine machine =
      resource.machine != nullptr ? *resource.machine : StateMachine{&resource, "", {}, {}};
  std::erase_if(domain.machines,
                [&](const StateMachine& each) { return each.resource == &resource; });
  resource.machine = nullptr;
  if (const std::optional<Statement> named = fact.Find("field")) {
    const Field* const field = resource.entity.Find(named->FieldIn({&resource.entity}));
    if (field == nullptr || field->Choices().size() < 2)
      named->Refuse("the states are the `values` of that field; state those under `fields`");
    machine = {&resource, field->name, field->Choices(), {}};
  }
  if (!fact.IsNull()) {
    if (machine.field.empty() || resource.create == nullptr || resource.read == nullptr)
      fact.Refuse("states need a `field`, and a resource with a create and a read");
    if (const std::optional<Statement> actions = fact.Find("actions")) {
      for (const Statement& action : actions->Members()) StateAction(domain, machine, action);
    }
    if (!machine.actions.empty()) domain.machines.push_back(std::move(machine));
  }
  for (const StateMachine& each : domain.machines) Amend(each.resource).machine = &each;
}

}  // namespace

Corrections NewsIn(const Corrections& file, const Domain& uncorrected) {
  Statement(file.facts, "stated", file).Members({"resources", "lists"});
  const Json inferred = FactsOf(uncorrected);
  Corrections news = file;
  for (const Statement& entry : StatementsOn("resources", file)) {
    entry.Members({"create", "read", "updates", "delete", "list", "parent", "id", "key", "owner",
                   "marker", "private", "price", "states", "fields", "setup", "body",
                   "parameters"});
    const Json* const known = inferred["resources"].Find(entry.name());
    Json& facts = news.facts["resources"][entry.name()];
    if (known == nullptr) continue;
    DropKnown(facts, known, 0);
    if (facts.Has("fields")) DropKnown(facts["fields"], known->Find("fields"), 1);
    // The actions that were inferred are those of the inferred field.
    if (facts.Has("states") && ValueOf(facts["states"], "field").IsString() &&
        facts["states"]["field"] != ValueOf(*known, "/states/field"))
      continue;
    if (facts.Has("states")) DropKnown(facts["states"], known->Find("states"), 2);
  }
  for (const Statement& entry : StatementsOn("lists", file)) {
    const Operation* const read = uncorrected.FindOperation(entry.name());
    if (read != nullptr)
      DropKnown(news.facts["lists"][entry.name()], inferred["lists"].Find(read->Name()), 0);
  }
  return news;
}

void CorrectResources(Domain& domain, const Paths& paths, const Corrections& news) {
  const std::vector<Statement> entries = StatementsOn("resources", news);
  if (entries.empty()) return;
  Words names;
  for (const Resource& resource : domain.resources) names.push_back(resource.name);
  Words removed;
  for (const Statement& entry : entries) {
    const Resource* const known = domain.FindResource(entry.name());
    if (known == nullptr && !entry.Find("create"))
      entry.RefuseName(entry.name(), "resource, and a new one needs `create`", names);
    if (entry.IsNull()) removed.push_back(entry.name());
    const bool is_proposed = ValueOf(news.proposed, "resources").Has(entry.name()) &&
                             news.proposed["resources"][entry.name()].Has("create");
    Resource resource =
        Restated(domain, paths, entry, known != nullptr ? *known : Resource(), is_proposed);
    (known != nullptr ? Amend(known) : domain.resources.emplace_back()) = std::move(resource);
  }
  std::erase_if(domain.resources, [&](const Resource& each) { return IsIn(each.name, removed); });
  LinkResources(domain);
  for (const Statement& entry : entries) {
    if (!entry.IsNull()) StateMembers(ResourceOf(domain, entry), entry);
  }
}

void CorrectStates(Domain& domain, const Corrections& news) {
  ForEachStated(domain, news, "states", [&](Resource& resource, const Statement& fact) {
    StateMachineOf(domain, resource, fact);
  });
}

void CorrectPrices(Domain& domain, const Corrections& news) {
  ForEachStated(domain, news, "price", [&](Resource& resource, const Statement& fact) {
    if (fact.IsNull()) {
      std::erase_if(domain.pricings,
                    [&](const Pricing& each) { return each.resource == &resource; });
      resource.pricing = nullptr;
      for (const Pricing& each : domain.pricings) Amend(each.resource).pricing = &each;
      return;
    }
    if (resource.pricing == nullptr)
      fact.Refuse("nothing in " + resource.name +
                  " was found to decide a price; write a `steps` relation for it");
    Words amounts;
    for (const Field& amount : resource.pricing->amounts) amounts.push_back(amount.name);
    const std::string total = FieldAt(fact.Text());
    if (!IsIn(total, amounts)) fact.RefuseName(total, "amount of it", amounts);
    Amend(resource.pricing).total = total;
  });
}

void CorrectPrivacy(Domain& domain, const Corrections& news) {
  ForEachStated(domain, news, "private", [](Resource& resource, const Statement& fact) {
    Privacy& privacy = resource.privacy;
    privacy.secret_when = privacy.open_when = Json::Object();
    privacy.source = Source::kUser;
    privacy.secret_quote = fact.value().IsObject() || fact.Flag() ? kStatedQuote : "";
    if (!fact.value().IsObject()) return;
    Words known;
    for (const Field& field : resource.body.fields) known.push_back(field.name);
    CheckNames(fact, "field of its create", known, /*is_open=*/false);
    privacy.secret_when = fact.value();
    for (const auto& [name, value] : fact.value().Members()) {
      if (value.IsBool()) privacy.open_when[name] = !value.AsBool();
    }
  });
}

}  // namespace gtest_mr::internal::explore
