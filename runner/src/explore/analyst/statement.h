// A part of what the domain file states. Its checks throw Error with the file and the line.
#pragma once

#include "explore/domain/domain.h"
#include "explore/domain/settings.h"

namespace gtest_mr::internal::explore {

class Statement {
 public:
  Statement(const Json& value, std::string name, const Corrections& file)
      : value_(&value), name_(std::move(name)), file_(&file) {}

  const Json& value() const { return *value_; }
  const std::string& name() const { return name_; }
  bool IsNull() const { return value_->IsNull(); }

  [[noreturn]] void Refuse(const std::string& why) const;
  // "`name` is no `what`", with the nearest of `known`.
  [[noreturn]] void RefuseName(const std::string& name, const std::string& what,
                               const Words& known) const;

  // Of a mapping, or of null, which has none. With `keys`, it may have no others.
  std::vector<Statement> Members(const Words& keys = {}) const;
  std::optional<Statement> Find(const std::string& key) const;
  // A single value is a list of one.
  std::vector<Statement> Items() const;

  std::string Text() const;
  bool Flag() const;  // null is false
  std::int64_t Whole() const;
  // By its id, or its method and path. Null for null.
  const Operation* OperationIn(const Domain& domain) const;
  // `name` is its text, or a part of that.
  const Resource& ResourceIn(const Domain& domain, const std::string& name) const;
  // "total" or "/buyer/login", of a field that one of the shapes has or may have.
  std::string FieldIn(std::initializer_list<const Shape*> shapes) const;

 private:
  const Json* value_;
  std::string name_;
  const Corrections* file_;
};

// The entries under `resources` or `lists`.
std::vector<Statement> StatementsOn(const std::string& section, const Corrections& file);

}  // namespace gtest_mr::internal::explore
