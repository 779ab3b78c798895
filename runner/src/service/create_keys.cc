#include "service/create_keys.h"

#include <algorithm>

#include "gtest_mr/support/text.h"
#include "service/paths.h"
#include "service/records.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal {
namespace {

// "One banner per locale" and "Each locale has a single banner", but not "Only one can be active".
bool SaysOnePer(const std::string& sentence, const std::string& noun) {
  const bool counts_them =
      SaysAny(sentence, term::kOnePerPhrases) || Mentions(sentence, "one " + noun + " per");
  return counts_them && Mentions(sentence, noun) && HasWord(sentence, term::kPerHolder) &&
         !SaysAny(sentence, term::kOneAtATime);
}

// As an ISBN or a serial number, and unlike "USD" or a date.
bool LooksLikeIdentifier(const Schema& schema, const Json& value) {
  constexpr std::ptrdiff_t kFewestDigits = 4;
  return value.IsString() && schema.values.empty() && schema.format.empty() &&
         !schema.examples.empty() &&
         std::ranges::count_if(value.AsString(), IsDigit) >= kFewestDigits &&
         value.AsString().find_first_of(":.") == std::string::npos;
}

bool IsPlain(const Json& value) {
  return value.IsNumber() || (value.IsString() && !value.AsString().empty());
}

}  // namespace

bool DeclaresStatus(const openapi::Operation* operation, std::string_view status) {
  return operation != nullptr &&
         std::ranges::count(operation->responses, status, &openapi::Response::status) > 0;
}

CreateKeys::CreateKeys(const openapi::Operation* create, const Schema* record, std::string noun,
                       std::string_view item_path)
    : record_(record),
      noun_(std::move(noun)),
      tells_found_(DeclaresStatus(create, "200") && DeclaresStatus(create, "201")),
      has_conflict_(DeclaresStatus(create, "409")) {
  if (item_path.ends_with('}')) {
    item_path.remove_suffix(1);
    address_field_ = item_path.substr(item_path.rfind('{') + 1);
  }
  if (create != nullptr) {
    std::string prose = create->id + "\n\n" + create->summary + "\n\n" + create->description;
    if (DeclaresStatus(create, "200")) prose += "\n\n" + create->ResponseFor(200)->description;
    const Words summary = WordsOf(create->summary);
    const std::string verb = summary.empty() ? "" : Singular(summary[0]);
    has_other_verb_ = !verb.empty() && !HasWord(create->summary, term::kCreateSummaryVerbs);
    for (const std::string& sentence : SentencesOf(prose)) {
      // What is leased may be the record itself, or something that it refers to.
      const bool takes_one = HasWord(sentence.substr(0, sentence.find(' ')), term::kLeasingVerbs) &&
                             !HasWord(noun_, term::kLeaseNouns);
      const bool is_pool = takes_one || SaysAny(sentence, term::kPoolPhrases);
      const bool is_one_per = SaysOnePer(sentence, noun_);
      if (is_pool || is_one_per || SaysAny(sentence, term::kReusePhrases))
        promise_ += sentence + "\n\n";
      is_pool_ = is_pool_ || is_pool;
      const auto is_named = [&](const Schema::Property& property) {
        return Mentions(sentence, Joined(WordsBut(property.name, term::kId), " "));
      };
      is_one_per_caller_ |=
          is_one_per && HasWord(sentence, term::kCallerNouns) &&
          (record == nullptr || std::ranges::none_of(record->properties, is_named));
    }
  }
  says_reuse_ = !promise_.empty();
  if (record == nullptr) return;
  for (const Schema::Property& property : record->properties) {
    // One that takes an id most likely updates by that.
    if (IsOwnIdName(property.name, noun_) && !property.schema->read_only) has_name_or_id_ = true;
    if (!property.required || !property.schema->values.empty()) continue;
    const bool is_name = IsName(property.name);
    has_required_label_ =
        has_required_label_ || is_name || EndsWithWord(property.name, term::kTitle);
    has_name_or_id_ = has_name_or_id_ || is_name;
    reuses_by_name_ = reuses_by_name_ || (is_name && Mentions(promise_, property.name));
  }
}

const Schema* CreateKeys::SchemaOf(const std::string& field) const {
  const Schema::Property* const property =
      record_ == nullptr ? nullptr : record_->FindProperty(field);
  return property == nullptr ? nullptr : property->schema;
}

bool CreateKeys::Takes(const std::string& field) const {
  const Schema* const schema = SchemaOf(field);
  return schema != nullptr && !schema->read_only && !IsOwnIdName(field, noun_);
}

bool CreateKeys::IsName(const std::string& field) const {
  const Schema* const schema = SchemaOf(field);
  const Words rest = WordsBut(field, term::kUniqueNames + term::kUniqueNameQualifiers);
  return (HasWord(field, term::kUniqueNames) &&
          (rest.empty() || IsSameNoun(Joined(rest, ""), noun_))) ||
         PlainName(field) == PlainName(address_field_) ||
         (schema != nullptr && HasWord(schema->description, term::kUnique));
}

CreateKeys::Odds CreateKeys::OddsOf(const std::string& field, const Json& value) const {
  const Schema* const schema = SchemaOf(field);
  if (!IsPlain(value) || (schema != nullptr && schema->values.size() == 1)) return Odds::kNone;
  if (IsName(field) || (schema != nullptr && LooksLikeIdentifier(*schema, value)))
    return Odds::kLikely;
  if (may_reuse()) {
    // Beside a name, only a choice or what the document names is a rival key.
    const bool is_rival =
        Mentions(promise_, field) || (says_reuse_ && schema != nullptr && !schema->values.empty());
    return reuses_by_name_ || (has_name_or_id_ && !is_rival) ? Odds::kPossible : Odds::kLikely;
  }
  if (schema == nullptr) return record_ == nullptr ? Odds::kPossible : Odds::kNone;
  if (!record_->FindProperty(field)->required) return Odds::kPossible;
  // With no name, or under a verb such as "Set", a choice may be what a record is known by.
  const bool is_choice = !schema->values.empty() || (has_other_verb_ && schema->maximum);
  return is_choice && (!has_required_label_ || has_other_verb_) ? Odds::kLikely : Odds::kPossible;
}

bool CreateKeys::IsExample(const std::string& field, const Json& value) const {
  const auto shows_it = [&](const Json& example) {
    return example.IsObject() && example.Has(field) && example[field] == value;
  };
  const Schema* const schema = SchemaOf(field);
  return schema != nullptr && schema->values.empty() &&
         (std::ranges::count(schema->examples, value) > 0 ||
          std::ranges::any_of(record_->examples, shows_it));
}

bool CreateKeys::IsDocumented(const std::string& field, const Json& value) const {
  const Schema* const schema = SchemaOf(field);
  return schema != nullptr &&
         (!schema->values.empty() || schema->default_value == value || IsExample(field, value));
}

Json CreateKeys::PlainValuesOf(const Json& record) const {
  Json values = Json::Object();
  if (record_ != nullptr) {
    for (const Schema::Property& property : record_->properties) {
      const std::optional<Json>& fallback = property.schema->default_value;
      if (fallback && IsPlain(*fallback)) values[property.name] = *fallback;
    }
  }
  if (!record.IsObject()) return values;
  for (const auto& [name, value] : record.Members()) {
    if (IsPlain(value)) values[name] = value;
    if (!value.IsObject()) continue;
    for (const auto& [inner, member] : value.Members()) {
      if (IsPlain(member)) values[Joined({name, inner}, "/")] = member;
    }
  }
  return values;
}

std::string CreateKeys::IdOf(const Json& record) const {
  return IdOfRecord(record, noun_, address_field_);
}

}  // namespace gtest_mr::internal
