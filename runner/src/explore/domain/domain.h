// What the analyst understands of an API. It is made once, and never changes during a run.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gtest_mr/openapi/document.h"

namespace gtest_mr::internal::explore {

using openapi::Operation;

// Who gives a field of a body its value.
enum class Setter : std::uint8_t {
  kClient,
  kPerhapsServer,  // by its name, in a schema that requests and replies share
  kServer,         // as the document says
};

// A member of a body or a reply, or a parameter.
struct Field {
  std::string name;
  const Schema* schema = nullptr;
  bool required = false;
  std::string description{};
  std::vector<Json> values{};  // from its schema or its description; for an array, of its items
  std::optional<Json> default_value{};
  Setter setter = Setter::kClient;
  const Schema* shown = nullptr;  // of a body's field: its schema in replies, if they have it
  bool is_shared = false;         // requests offer all that replies show beside it

  bool IsText() const;  // any text will do, for all that the document says
  bool IsFlag() const { return schema->Is(Schema::kBoolean); }
  bool IsChoice() const { return !IsList() && (IsFlag() || values.size() > 1); }
  bool IsNumber() const { return schema->Is(Schema::kNumber); }
  bool IsList() const { return schema->Is(Schema::kArray); }
  bool IsTime() const;
  bool IsEpoch() const;  // a time as a whole number since 1970
  std::vector<Json> Choices() const;
};

// The fields of an instance, and where they stand in a body: "/data" for {"data": {...}}.
struct Shape {
  const Schema* root = nullptr;  // null if there is no body
  std::string envelope{};
  const Schema* schema = nullptr;
  std::vector<Field> fields{};
  bool is_open = false;  // the document names few of its fields, or none
  std::map<std::string, Json>
      linkages{};  // fields that stand among "relationships", with their type

  const Field* Find(std::string_view name) const;
};

struct List;

// A kind of instance, and one way to create it.
struct Resource {
  std::string name;  // "repos.issues"
  std::string noun;  // "issues"
  std::string item_path;
  const Operation* create = nullptr;  // null for what can only be read
  const Operation* read = nullptr;
  const Operation* remove = nullptr;
  std::vector<const Operation*> updates;
  const Resource* parent = nullptr;
  std::vector<const Resource*> references;  // that its body may name
  Shape body;
  Shape entity;
  const List* home = nullptr;  // the list that should show each one
  std::string owner_field;
  bool is_stored = true;  // false for a calculation, such as a quote

  // The same for all ways to create one kind of instance.
  std::string Kind() const;
  bool IsBelow(const Resource& other) const;
  // Whether a reply should show the field.
  bool Shows(const Field& field) const;
};

// What a field names.
struct Reference {
  const Resource* resource = nullptr;
  std::string key{};     // the member of it that is meant; empty for its id
  bool is_user = false;  // one of the run's identities, and not a resource
  bool is_weak = false;  // plain text is as likely

  bool exists() const { return resource != nullptr || is_user; }
  bool is_strong() const { return exists() && !is_weak; }
};

// A parameter of a list, in its query or its body.
struct ListParameter : Field {
  std::string pointer;
  bool in_body = false;
  // Of a parameter that is one comparison in a filter expression, such as `state = "open"`.
  struct Clause {
    std::string start;        // all before the value
    std::string quote;        // around the value
    std::string conjunction;  // empty if it is not known
  };
  std::optional<Clause> clause{};
};

struct Filter {
  enum class Kind : std::uint8_t { kEqual, kInclude, kSearch, kAtLeast, kAtMost };

  const ListParameter* parameter = nullptr;
  Kind kind = Kind::kEqual;
  std::string field{};
  std::optional<bool> is_inclusive{};  // of a bound, where the document says
  bool takes_many = false;
  bool is_certain = true;  // false if only an experiment can show that it filters by this field
};

struct Sort {
  Json query;
  std::string field;          // empty if no field shows the key
  std::optional<bool> rises;  // where the document says
  Json reversed{};            // the query for the other direction, or null
  bool is_certain = true;
  bool ignores_case = false;  // as the document says
};

struct Paging {
  enum class Kind : std::uint8_t { kNone, kNumber, kOffset, kCursor, kAfterId };

  Kind kind = Kind::kNone;
  const ListParameter* size = nullptr;
  const ListParameter* position = nullptr;
  std::optional<std::int64_t> first_page;  // its number or offset, where the document says
  std::optional<std::int64_t> most_size;
  bool has_links = false;  // the document says that a reply links to the next page
};

struct List {
  std::string name;
  std::string noun;
  const Operation* operation = nullptr;
  std::string path;  // of the operation or, for an array inside its holder, of the writes to it
  const Resource* holder = nullptr;    // the instance that its path leads through
  const Resource* resource = nullptr;  // of which a new one should show in it
  std::string link_field;              // by which such a one names the holder, if not its child
  std::string user_parameter;          // in its path
  std::string items;                   // a pointer into the reply
  const Schema* envelope = nullptr;
  Shape item;
  std::deque<ListParameter> parameters;
  Paging paging;
  std::vector<Filter> filters;
  std::vector<Sort> sorts;
  // A parameter without which it may list nothing, as in "/tasks?project=7", and the field that
  // puts a new instance there.
  const ListParameter* scope = nullptr;
  std::string scope_field;

  // The same for lists of one kind of instance, which mostly share their code.
  std::string Kind() const { return resource == nullptr ? name : resource->Kind(); }
  const ListParameter* Find(std::string_view parameter) const;
  const Filter& FilterOn(std::string_view parameter) const;
};

// Instances, users or words that can be put on a list and taken off it.
struct Membership {
  const List* list = nullptr;
  const Operation* add = nullptr;
  const Operation* remove = nullptr;
  Reference member;
  Shape body;                 // of `add`
  bool is_of_caller = false;  // users join and leave by themselves
};

// An operation that moves an instance to another state, or that only some states allow.
struct Action {
  std::string name;
  const Operation* operation = nullptr;
  Json fields = Json::Object();
  Json target{};                  // null if it names none
  std::vector<Json> forbidden{};  // the states from which the document forbids it
  std::string quote{};
  bool has_field_rule = false;  // of an update: some field can change only in some states
};

bool Forbids(const Action& action, const Json& state);

struct StateMachine {
  const Resource* resource = nullptr;
  std::string field;
  std::vector<Json> states;
  std::vector<Action> actions;
  std::vector<Action> gates{};  // creates below it, which only some states allow
};

// Fields that multiply and add up to another, as the document says or their names imply.
struct Formula {
  struct Term {
    bool is_negative = false;
    bool is_per_line = false;  // summed over the lines
    std::vector<std::string> factors{};
  };

  std::string field;
  bool is_of_line = false;
  std::vector<Term> terms{};
  std::string quote{};  // empty if names alone imply it
};

// Fields of a resource that decide its price, and those that show it.
struct Pricing {
  const Resource* resource = nullptr;
  std::string place;  // the member of the instance that holds its amounts; empty for the instance itself
  std::vector<Field> amounts;
  std::string total;
  std::string shown_lines;  // among the amounts
  std::vector<std::string> quantities;
  std::vector<std::string> options;  // switches that add to the price
  std::string start;                 // with `end`, a time that is paid for
  std::string end;
  std::vector<std::string> discounts;
  std::vector<Formula> formulas;

  // Lines are an array in its body, or instances that are created below it.
  std::string lines;
  const Resource* line_resource = nullptr;
  std::string line_quantity;
  std::string extras;  // a list in its body, of names or ids that each add to the price

  bool has_lines() const { return !lines.empty() || line_resource != nullptr; }
};

// What the document says that others may not do with an instance.
struct Privacy {
  std::string secret_quote;                          // others may not see it
  Json secret_when = Json::Object();                 // provided that it has these values
  std::map<const Operation*, std::string> reserved;  // to its owner, with the words that say so
};

enum class Role : std::uint8_t { kRead, kCreate, kChange, kMembership, kOther };

// Why an operation is not called, and what would allow it.
struct Exclusion {
  std::string why;
  std::string remedy;
};

struct Domain {
  Domain() = default;
  Domain(const Domain&) = delete;
  Domain& operator=(const Domain&) = delete;

  openapi::Document document;
  std::deque<Resource> resources;
  std::deque<List> lists;
  std::vector<Membership> memberships;
  std::vector<StateMachine> machines;
  std::vector<Pricing> pricings;
  std::map<const Resource*, Privacy> privacy;
  std::map<const Operation*, Role> roles;
  std::map<const Operation*, Exclusion> excluded;
  bool allows_admin = false;  // so that a body may ask for such rights
  const Operation* who_am_i = nullptr;
  std::string user_noun;  // the stem of what it calls its users, if that is not "user"

  // Null if there is none.
  const Resource* FindResource(std::string_view name) const;
  const List* FindList(std::string_view name) const;
  const Membership* MembershipOf(const List& list) const;
  const StateMachine* MachineOf(const Resource& resource) const;
  const Pricing* PricingOf(const Resource& resource) const;
  const Resource* CreatedBy(const Operation& operation) const;
  // The innermost instance that the path leads to or through.
  const Resource* HolderOf(std::string_view path) const;

  Role RoleOf(const Operation& operation) const;
};

// The summary and the description.
std::string ProseOf(const Operation& operation);

}  // namespace gtest_mr::internal::explore
