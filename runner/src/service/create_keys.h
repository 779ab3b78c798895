// The fields by which a create might find a record that exists, and answer with it or overwrite it,
// as far as the document tells.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gtest_mr/json/json.h"
#include "gtest_mr/openapi/operation.h"

namespace gtest_mr::internal {

// `operation` may be null.
bool DeclaresStatus(const openapi::Operation* operation, std::string_view status);

class CreateKeys {
 public:
  enum class Odds : std::uint8_t { kNone, kPossible, kLikely };

  // Both pointers may be null. `record` is the schema of the fields in its body, and `item_path`
  // the template of a record's address.
  CreateKeys(const openapi::Operation* create, const Schema* record, std::string noun,
             std::string_view item_path);

  // It says that it may answer with a record that exists, or overwrite one.
  bool may_reuse() const { return says_reuse_ || tells_found_; }
  bool says_reuse() const { return says_reuse_; }
  // It hands out one of several alike, so no experiment can show that a value is safe.
  bool is_pool() const { return is_pool_; }
  // Each user has one record, so a second create replaces the first.
  bool is_one_per_caller() const { return is_one_per_caller_; }
  // It has a 201 for a new record, and a 200 for one that it found.
  bool tells_found() const { return tells_found_; }
  // It has a 409 for a key that is taken, and says nothing of reuse.
  bool refuses_duplicates() const { return has_conflict_ && !may_reuse(); }
  const std::string& noun() const { return noun_; }

  // Whether the body may set the field.
  bool Takes(const std::string& field) const;
  // That the field is a key, or part of one. `field` is a name, or "outer/inner".
  Odds OddsOf(const std::string& field, const Json& value) const;
  // Such as a slug: a field that tells records apart if anything does.
  bool IsName(const std::string& field) const;
  // Whether the document itself gives the value: as an example, a default or a choice.
  bool IsDocumented(const std::string& field, const Json& value) const;
  bool IsExample(const std::string& field, const Json& value) const;

  // The plain values of a record or a body by field, with the defaults of those that are absent.
  Json PlainValuesOf(const Json& record) const;

  // What tells a record from others of its kind.
  std::string IdOf(const Json& record) const;

 private:
  const Schema* SchemaOf(const std::string& field) const;

  const Schema* record_;
  std::string noun_;
  std::string address_field_;
  std::string promise_;  // the sentences that speak of reuse
  bool says_reuse_ = false;
  bool is_pool_ = false;
  bool is_one_per_caller_ = false;
  bool has_other_verb_ = false;
  bool tells_found_ = false;
  bool has_conflict_ = false;
  bool has_required_label_ = false;
  bool has_name_or_id_ = false;
  bool reuses_by_name_ = false;
};

}  // namespace gtest_mr::internal
