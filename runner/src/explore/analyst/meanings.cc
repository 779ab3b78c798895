#include "explore/analyst/meanings.h"

namespace gtest_mr::internal::explore {
namespace {

using WordTest = bool (*)(std::string_view text, Term term);

struct NameRule {
  const Trait& trait;
  WordTest test;
  Term term;
};

constexpr NameRule kNameRules[] = {
    {trait::kId, EndsWithWord, term::kId},
    {trait::kIdOrUuid, EndsWithWord, term::kIdOrUuid},
    {trait::kIdOrCode, EndsWithWord, T("keys/id_or_code: id code")},
    {trait::kSerial, EndsWithWord, T("keys/serials: id number index")},
    {trait::kHandle, EndsWithWord, T("keys/handles: id code key cursor token after number")},
    {trait::kSecret, HasWord, T("keys/secrets: token secret password key")},
    {trait::kOwnName, HasOnlyWords, T("keys/own_names: name title")},
    {trait::kAddressPart, EndsWithWord, T("keys/address_parts: name slug path")},
    {trait::kNameLike, EndsWithWord, T("keys/names_in_paths: name title slug")},
{trait::kDerived, HasWord, T("keys/derived_from_name: slug path")},
    {trait::kBookkeeping, HasWord, T("fields/bookkeeping: version revision rev etag updated modified changed edited accessed history generation")},
    {trait::kVersion, HasWord, T("fields/versions: version revision rev")},
    {trait::kPrecondition, HasWord, T("fields/preconditions: version revision rev sha")},
    {trait::kUpdateTime, HasWord, term::kUpdated},
    {trait::kCreation, HasWord, W(created)},
    {trait::kAttempts, HasWord, T("fields/attempts: attempt try retry error failure log event audit history")},
    {trait::kState, HasWord, term::kState},
    {trait::kMayHide, HasWord, T("states/hiding_fields: status state stage visibility visible draft published public private hidden archived active inactive enabled disabled closed done completed resolved listed unlisted approved deleted retired publish scheduled prerelease")},
    {trait::kDead, HasWord, T("states/dead_states: deleted removed expired archived cancelled canceled inactive trashed disabled retired revoked voided void withdrawn")},
    {trait::kEnded, HasWord, T("states/deletable_states: deleted removed expired archived cancelled canceled inactive trashed disabled retired revoked voided void withdrawn closed draft")},
    {trait::kAbandoned, HasWord, T("states/abandoned_states: cancelled canceled rejected declined archived deleted void voided expired failed withdrawn draft")},
    {trait::kActiveFlag, HasOnlyWords, T("states/active_flags: is active enabled")},
    {trait::kDeletionMark, HasWord, T("states/deletion_marks: deleted removed trashed archived retired")},
    {trait::kFigure, HasWord, T("pages/figures: total sum summary count stat average avg")},
    {trait::kTotal, HasWord, term::kTotal},
    {trait::kPageLinks, HasOnlyWords, term::kLink},
    {trait::kOwner, HasWord, W(owner)},
    {trait::kOwnerOrAdmin, HasWord, T("users/owner_or_admin: owner admin")},
    {trait::kMayBeInherited, HasWord, T("users/inherited_owners: owner customer")},
    {trait::kMoney, HasWord, T("money/sums_of_money: price amount total cost rate fee")},
};

struct FieldRule {
  const Trait& trait;
  Schema::Type type;
  WordTest test;
  Term term;
};

constexpr FieldRule kRulesOnFieldNames[] = {
    {trait::kInPast, Schema::kAnyType, HasWord, T("fields/past_dates: birth born birthday dob")},
    {trait::kStart, Schema::kAnyType, HasWord, T("fields/span_starts: start from begin in")},
    {trait::kEnd, Schema::kAnyType, HasWord, T("fields/span_ends: end to until out")},
    {trait::kDeadline, Schema::kAnyType, HasWord, T("fields/deadlines: end until to out due expire expiry expiration deadline finish return close departure dropoff off checkout stop")},
    {trait::kSlug, Schema::kAnyType, EndsWithWord, T("fields/slugs: slug code key handle username phone tag")},
    {trait::kTag, Schema::kAnyType, EndsWithWord, T("fields/tags: tag keyword label")},
    {trait::kFreeMap, Schema::kAnyType, HasWord, T("fields/free_maps: label tag metadata meta attribute annotation custom extra data property")},
    {trait::kPercent, Schema::kAnyType, HasWord, T("money/percent: percent percentage pct")},
    {trait::kYear, Schema::kAnyType, HasWord, W(year)},
    {trait::kQuantity, Schema::kNumber, EndsWithWord, term::kQuantities},
    {trait::kPrice, Schema::kNumber, HasWord, T("money/price: price rate cost fee")},
    {trait::kPriceFactor, Schema::kNumber, HasWord, T("money/price_factors: price rate cost percent fee")},
    {trait::kTax, Schema::kNumber, HasWord, T("money/taxes: tax vat")},
    {trait::kReduction, Schema::kAnyType, HasWord, term::kReductions},
    {trait::kLaterEvent, Schema::kAnyType, HasWord, term::kLaterEvents},
    {trait::kEffect, Schema::kBoolean, HasWord, T("fields/effect_switches: notify send email force overwrite replace delete dry")},
    {trait::kOpens, Schema::kBoolean, HasWord, T("states/opening_switches: published active enabled open available approved listed public live")},
    {trait::kFeature, Schema::kAnyType, HasWord, T("fields/feature_switches: has enable")},
    {trait::kSection, Schema::kBoolean, HasWord, T("fields/section_switches: has enable enabled use")},
    {trait::kOneTime, Schema::kAnyType, HasWord, T("fields/one_time_parameters: idempotency request")},
    {trait::kFieldMask, Schema::kAnyType, SaysAny, T("writes/field_masks: update mask|field mask")},
};

constexpr FieldRule kRulesOnDescriptions[] = {
    {trait::kReduction, Schema::kAnyType, SaysAny, T("money/says_it_reduces: reduces the price|reduces the total|gives a discount")},
    {trait::kSurcharge, Schema::kBoolean, SaysAny, T("money/says_it_adds: add|surcharge|extra|for a fee|charged")},
    {trait::kExcerpt, Schema::kAnyType, HasWord, T("fields/excerpts: excerpt truncated shortened preview first")},
    {trait::kKeepsOrder, Schema::kArray, SaysAny, T("fields/keeps_order: order given|order is kept|order is preserved|ordered")},
    {trait::kRisesEachTime, Schema::kNumber, HasWord, T("fields/each_time: each every")},
    {trait::kImmutable, Schema::kAnyType, SaysAny, T("writes/immutable: immutable|cannot be changed|ignored|read only")},
};

constexpr FieldRule kRulesOnFilters[] = {
    {trait::kCommaSeparated, Schema::kAnyType, SaysAny, term::kCommaSeparated},
    {trait::kExact, Schema::kAnyType, HasWord, T("filters/exact_matches: exact exactly equal")},
    {trait::kSelects, Schema::kAnyType, HasWord, T("filters/says_it_selects: only filter whose")},
    {trait::kIgnoresCase, Schema::kAnyType, SaysAny, term::kIgnoresCase},
    {trait::kFuzzy, Schema::kAnyType, SaysAny, T("filters/fuzzy_matches: fuzzy|similar|relevance|typo")},
    {trait::kAllOf, Schema::kAnyType, SaysAny, T("filters/all_values: all of|every|must have all|have all")},
    {trait::kAnyOf, Schema::kAnyType, HasWord, T("filters/any_value: any either or")},
};

struct SyntaxRule {
  const Trait& trait;
  Term endings;  // of a name; or a format
  Term phrases{};
};

// The first that fits stands.
constexpr SyntaxRule kSyntaxRules[] = {
    {trait::kEmail, T("fields/emails: email")},
    {trait::kUrl, T("fields/urls: url uri website homepage link")},
    {trait::kHost, T("fields/host_names: hostname domain")},
    {trait::kPassword, T("fields/passwords: password")},
    {trait::kUuid, T("fields/uuids: uuid")},
    {trait::kColour, T("fields/colours: color colour")},
    {trait::kPhone, T("fields/phones: phone mobile telephone")},
    {trait::kCurrency, T("fields/currencies: currency"), T("fields/currency_code: currency code")},
    {trait::kCountry, T("fields/countries: country"), T("fields/country_code: country code")},
    {trait::kLanguage, T("fields/languages: language locale lang")},
    {trait::kTimeZone, T("fields/time_zones: timezone tz"), T("fields/time_zone: time zone")},
};

void Apply(std::span<const FieldRule> rules, const Field& field, Source source, Conclusions& meaning) {
  const std::string& text = source == Source::kName ? field.name : field.description;
  for (const FieldRule& rule : text.empty() ? rules.first(0) : rules) {
    const bool fits = rule.type == Schema::kAnyType || field.schema->Is(rule.type);
    meaning.ConcludeIf(fits && rule.test(text, rule.term), rule.trait, source);
  }
}

// By its name, or else by its description.
void ReadEither(const Field& field, Term term, const Trait& trait, Conclusions& meaning) {
  meaning.ConcludeIf(HasWord(field.name, term), trait, Source::kName);
  meaning.ConcludeIf(HasWord(field.description, term), trait, Source::kProse);
}

Conclusions SyntaxOf(const Field& field) {
  const std::string& format = field.schema->format;
  Conclusions syntax;
  const auto has = [&](const Trait& trait, Term endings, Term phrases = {}) {
    syntax.ConcludeIf(IsAmong(format, endings), trait, Source::kStructure);
    syntax.ConcludeIf(EndsWithWord(field.name, endings) || SaysAny(field.name, phrases), trait, Source::kName);
    return syntax.Is(trait);
  };
  syntax.ConcludeIf(format == "byte", trait::kBase64, Source::kStructure);
  ReadEither(field, T("fields/binary_text: base64"), trait::kBase64, syntax);
  if (syntax.Is(trait::kBase64)) return syntax;
  for (const SyntaxRule& rule : kSyntaxRules) {
    if (has(rule.trait, rule.endings, rule.phrases)) return syntax;
  }
  syntax.ConcludeIf(IsAmong(format, "int64 uint64"), trait::kWholeAsText, Source::kStructure);
  if (!syntax.Is(trait::kWholeAsText)) has(trait::kDecimalAsText, T("money/decimals: decimal price amount rate cost fee"));
  return syntax;
}

void ReadText(const Field& field, Conclusions& meaning) {
  const Schema& schema = *field.schema;
  const std::string& name = field.name;
  if (const Conclusions syntax = SyntaxOf(field); !syntax.conclusions().empty()) {
    meaning.Adopt(syntax);
    meaning.Conclude(trait::kHasSyntax, syntax.conclusions()[0].source);
  } else if (field.IsText()) {
    meaning.ConcludeIf(EndsWithWord(name, T("fields/free_texts: name title subject label description body note comment text summary message content memo remark reason detail bio location address")), trait::kFreeText, Source::kName);
    meaning.ConcludeIf(schema.patterns.empty() && schema.max_length.value_or(0) >= 20, trait::kFreeText, Source::kStructure);
    meaning.ConcludeIf(!meaning.Is(trait::kFreeText) && schema.patterns.empty() && !EndsWithWord(name, T("keys/labels: name title username subject label slug code key") + T("keys/tag_or_id: tag id")), trait::kOpaque, Source::kName);
  }
  if (field.IsText()) ReadEither(field, T("keys/maybe_unique: unique code email"), trait::kMayBeUnique, meaning);
  meaning.ConcludeIf(schema.Is(Schema::kString) && HasOnlyWords(name, T("keys/email_address: email address")) && HasWord(name, term::kEmails), trait::kUniqueEmail, Source::kName);
}

void ReadNumber(const Field& field, Conclusions& meaning) {
  const Schema& scalar = ScalarOf(*field.schema);
  const std::string& name = field.name;
  meaning.ConcludeIf(HasWord(name, T("money/supplies: capacity stock limit max maximum balance available inventory quota")), trait::kSupply, Source::kName);
  meaning.ConcludeIf(Singular(name) != name && HasWord(field.description, T("money/says_supply: capacity available total")), trait::kSupply, Source::kProse);
  meaning.ConcludeIf(!meaning.Is(trait::kSupply) && HasWord(name, T("money/demands: quantity qty count min minimum seat guest night day hour attendee passenger ticket")), trait::kDemand, Source::kName);
  meaning.ConcludeIf(field.IsNumber() && HasWord(name, T("money/weights: weight volume kg gram")) && !HasWord(name, T("money/limits: max min limit")), trait::kWeight, Source::kName);
  const bool has_bound = scalar.maximum && scalar.maximum->value < 2'000'000'000;
  meaning.ConcludeIf(scalar.Is(Schema::kInteger) && field.values.empty() && !has_bound && scalar.multiple_of.empty() && !field.IsEpoch() && (meaning.Is(trait::kId) || !HasWord(name, T("fields/measures: quantity qty count amount price cost cent total rate fee tax discount percent size weight length width height depth age year month week day hour minute second duration time limit min max minimum maximum capacity stock score rank rating priority level position seat guest night point balance credit budget estimate floor page unit nano"))), trait::kMayBeId, Source::kName);
}

void ReadTime(const Field& field, Conclusions& meaning) {
  const std::string& format = field.schema->format;
  ReadEither(field, T("fields/milliseconds: millisecond milli millis ms"), trait::kMilliseconds, meaning);
  meaning.ConcludeIf(format == "date", trait::kDateOnly, Source::kStructure);
  meaning.ConcludeIf(format.empty() && EndsWithWord(field.name, W(date)) && !HasWord(field.description, T("fields/time_of_day: time 3339")), trait::kDateOnly, Source::kName);
}

// A switch, a role or a plan may be for some users only.
bool MayBePrivilege(const Field& field) {
  return field.IsChoice() && (field.IsFlag() || HasWord(field.description, T("rights/says_privilege: only admin ignored")) || !EndsWithWord(field.name, T("rights/plain_choices: region country category colour color size unit language locale currency zone timezone genre")));
}

}  // namespace

Conclusions MeaningOfName(std::string_view name) {
  Conclusions meaning;
  for (const NameRule& rule : kNameRules) meaning.ConcludeIf(rule.test(name, rule.term), rule.trait, Source::kName);
  meaning.ConcludeIf(meaning.Is(trait::kBookkeeping) && HasOnlyWords(name, T("fields/stamps: version revision rev generation lock row updated modified changed last at on time date")), trait::kStamp, Source::kName);
  meaning.ConcludeIf(IsAmong(StemOf(name), term::kItemArrays), trait::kItems, Source::kName);
  return meaning;
}

Conclusions MeaningOf(const Field& field) {
  const Schema& scalar = ScalarOf(*field.schema);
  const std::string& description = field.description;
  Conclusions meaning = MeaningOfName(field.name);
  Apply(kRulesOnFieldNames, field, Source::kName, meaning);
  Apply(kRulesOnDescriptions, field, Source::kProse, meaning);
  if (scalar.Allows(Schema::kString)) ReadText(field, meaning);
  if (field.IsTime() || field.IsEpoch()) ReadTime(field, meaning);
  ReadNumber(field, meaning);
  meaning.ConcludeIf(!field.values.empty(), trait::kHasChoices, scalar.values.empty() ? Source::kProse : Source::kStructure);
  if (field.default_value) meaning.Conclude(trait::kHasDefault, field.schema->default_value ? Source::kStructure : Source::kProse, SentenceSaying(description, T("values/says_default: default")));
  meaning.ConcludeIf(HasText(description, "% off"), trait::kReduction, Source::kProse);
  meaning.ConcludeIf(SaysAny(SentenceSaying(description, T("values/empty: empty|blank")), T("values/empty_is_special: keep|unchanged|default|ignored|generated")), trait::kEmptyIsSpecial, Source::kProse);
  meaning.ConcludeIf(MayBePrivilege(field), trait::kMayBePrivilege, Source::kName);
  return meaning;
}

Conclusions MeaningAsFilter(const Field& parameter) {
  Conclusions meaning;
  Apply(kRulesOnFilters, parameter, Source::kProse, meaning);
  meaning.ConcludeIf(!PromiseOf(parameter.description, T("filters/finds_parts: substring|anywhere|contain|containing|part of")).empty() && !HasWord(parameter.description, T("filters/finds_starts: prefix first start begin beginning")), trait::kFindsParts, Source::kProse);
  return meaning;
}

}  // namespace gtest_mr::internal::explore
