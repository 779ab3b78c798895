#include "explore/analyst/statement.h"

#include "explore/domain/fact_names.h"
#include "gtest_mr/json/source.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/spelling.h"

namespace gtest_mr::internal::explore {

void Statement::Refuse(const std::string& why) const {
  throw Error(file_->place_of(*value_) + ": " + why);
}

void Statement::RefuseName(const std::string& name, const std::string& what,
                           const Words& known) const {
  constexpr std::size_t kMostOffered = 20;
  const bool can_offer =
      NearestSpelling(name, known) || (!known.empty() && known.size() <= kMostOffered);
  Refuse(Brief(name) + " is no " + what +
         (can_offer ? Suggestion(name, known)
                    : "; see gtest-mr describe, or docs/guide/explore_domain.md"));
}

std::vector<Statement> Statement::Members(const Words& keys) const {
  std::vector<Statement> members;
  if (IsNull()) return members;
  if (!value_->IsObject())
    Refuse(Ticked(name_) + " is " + std::string(KindInWords(value_->kind())) +
           "; write a mapping of `key: value`");
  for (const auto& [key, member] : value_->Members()) {
    members.emplace_back(member, key, *file_);
    if (!keys.empty() && !IsIn(key, keys)) members.back().RefuseName(key, "key here", keys);
  }
  return members;
}

std::optional<Statement> Statement::Find(const std::string& key) const {
  const Json* const member = value_->Find(key);
  return member == nullptr ? std::nullopt : std::optional(Statement(*member, key, *file_));
}

std::vector<Statement> Statement::Items() const {
  if (!value_->IsArray()) return IsNull() ? std::vector<Statement>() : std::vector{*this};
  std::vector<Statement> items;
  for (const Json& item : *value_) items.emplace_back(item, name_, *file_);
  return items;
}

std::string Statement::Text() const {
  if (!value_->IsString() || value_->AsString().empty())
    Refuse(Ticked(name_) + " is " + Brief(*value_) + "; give a name, in quotes if it has { or }");
  return value_->AsString();
}

bool Statement::Flag() const {
  if (!IsNull() && !value_->IsBool())
    Refuse(Ticked(name_) + " is " + Brief(*value_) + "; give true or false");
  return *value_ == Json(true);
}

std::int64_t Statement::Whole() const {
  constexpr std::int64_t kLargest = 1'000'000;
  if (!value_->IsInt() || value_->AsInt() < 0 || value_->AsInt() > kLargest)
    Refuse(Ticked(name_) + " is " + Brief(*value_) + "; give a whole number from 0 to 1,000,000");
  return value_->AsInt();
}

const Operation* Statement::OperationIn(const Domain& domain) const {
  if (IsNull()) return nullptr;
  const std::string name = Text();
  try {
    const Operation* const known = domain.FindOperation(name);
    return known != nullptr ? known : domain.OperationFor(&domain.document.At(name));
  } catch (const Error& error) {
    Refuse(error.what());
  }
}

const Resource& Statement::ResourceIn(const Domain& domain, const std::string& name) const {
  if (const Resource* const resource = domain.FindResource(name)) return *resource;
  Words known;
  for (const Resource& resource : domain.resources) known.push_back(resource.name);
  RefuseName(name, "resource", known);
}

std::string Statement::FieldIn(std::initializer_list<const Shape*> shapes) const {
  const std::string pointer = PointerTo(Text());
  const std::string top = SplitPointer(pointer)[0];
  Words known;
  for (const Shape* const shape : shapes) {
    if (shape == nullptr) continue;
    const Field* const field = shape->Find(top);
    const std::string rest = pointer.substr(PointerStep(top).size());
    if (field == nullptr
            ? shape->is_open
            : field->schema->properties.empty() || SchemaAt(field->schema, rest) != nullptr)
      return FieldAt(pointer);
    for (const Field& each : shape->fields) {
      AddOnce(known, PointerStep(each.name));
      for (const Schema::Property& inner : each.schema->properties) {
        if (&each == field) AddOnce(known, PointerStep(top) + PointerStep(inner.name));
      }
    }
  }
  RefuseName(pointer, "field of it", known);
}

std::vector<Statement> StatementsOn(const std::string& section, const Corrections& file) {
  const std::optional<Statement> entries = Statement(file.facts, "stated", file).Find(section);
  return entries ? entries->Members() : std::vector<Statement>();
}

}  // namespace gtest_mr::internal::explore
