#include "explore/instances/keys.h"

#include <algorithm>

#include "explore/analyst/analyst.h"
#include "explore/instances/census.h"
#include "explore/instances/cleanup.h"
#include "explore/instances/creating.h"
#include "explore/crafter/fields.h"
#include "explore/crafter/scalars.h"
#include "service/paths.h"
#include "explore/domain/values.h"
#include "vocabulary/words.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr int kMostTwinTries = 6;
constexpr int kMostFreeValuesTried = 12;
constexpr std::uint64_t kDaysOfFreeTimes = 3000;

// Text of the same form: its digits are drawn anew or, if it has none, its last letters.
std::string Varied(std::string text, std::uint64_t bits) {
  constexpr std::size_t kVariedLetters = 4;
  const bool has_digits = text.find_first_of("0123456789") != std::string::npos;
  // A prefix, as in an ISBN, often has a meaning.
  const std::size_t kept =
      has_digits ? text.size() / 3 : text.size() - std::min(text.size(), kVariedLetters);
  for (std::size_t at = kept; at < text.size(); ++at) {
    bits = Scramble(bits + kGoldenRatio);
    char& byte = text[at];
    if (byte >= '0' && byte <= '9') byte = static_cast<char>('0' + bits % 10);
    if (!has_digits && IsLetter(byte))
      byte = static_cast<char>((byte & ' ') + 'A' + static_cast<int>(bits % 26));
  }
  return text;
}

// A little above the number, since a service may have limits that its document lacks.
Json VariedNumber(const Field& field, const Json& number, std::uint64_t bits) {
  constexpr double kWidestSpan = 500;
  if (!number.IsNumber()) return number;
  const Schema& schema = *field.schema;
  const double least = schema.maximum && schema.minimum ? schema.minimum->value.AsDouble()
                       : schema.maximum                 ? 1
                                                        : number.AsDouble();
  const double span =
      schema.maximum ? std::clamp(schema.maximum->value.AsDouble() - least, 0.0, 1e9) : kWidestSpan;
  return NumberAsJson(least + static_cast<double>(bits % (static_cast<std::uint64_t>(span) + 1)));
}

bool IsKnownAsTaken(Trial& trial, const Resource& resource, const std::string& field,
                    const Json& value) {
  Ledger& ledger = trial.executor.ledger();
  return ledger.ownership().IsTaken(ledger.KeysOf(resource), field, value) ||
         trial.knowledge.With([&](Facts& facts) {
           const auto& taken = facts.taken[&resource];
           return taken.contains(field) && taken.at(field).contains(value);
         });
}

bool IsUnique(Trial& trial, const Resource& resource, const std::string& field) {
  return trial.knowledge.With([&](Facts& facts) { return facts.taken[&resource].contains(field); });
}

bool SaysDuplicate(const Record& refusal) {
  return refusal.refused() && SaysAny(refusal.text(),
                                      "already exists|already taken|been taken|is taken|in "
                                      "use|unique|duplicate|already used");
}

// `changes` stand in place of all else.
Submission Compose(const Blueprint& blueprint, const Json& changes) {
  const auto& [trial, resource, recipe, options, parent, identity] = blueprint;
  const Operation& create = *resource.create;
  Draft draft(trial, create, &resource, parent, recipe, identity, options.variant);
  const Json with = Merged(options.with, changes);
  draft.Mind(resource, with);
  Json fields = Json::Object();
  for (const Field& field : resource.body.fields) {
    const bool is_wanted = field.required || recipe.base.contains(field.name) ||
                           (options.is_full && recipe.optional.contains(field.name));
    if (is_wanted && !with.Has(field.name) && !options.without.contains(field.name))
      fields[field.name] = draft.ValueFor(field);
  }
  for (const auto& [name, value] : with.Members()) {
    const Field* const field = resource.body.Find(name);
    // A pattern turns switches on blindly, while a user's relation means what it says.
    const bool is_blind =
        field != nullptr && field->IsFlag() && trial.hypothesis().pattern != "steps";
    if (!value.IsNull()) fields[name] = is_blind ? draft.Harmless(*field, value) : value;
  }
  const Field* const label = LabelOf(trial.domain, resource);
  const std::string marker =
      label == nullptr ? "" : trial.executor.ledger().MarkerIn(ValueOf(fields, label->name).Text());

  Json name = Json::Object();
  if (OutlineOf(create.path) == resource.Kind())
    name[ParametersOf(create.path).back()] = draft.marker();
  Call call = CallOn(trial, create, parent, create.method == "GET" ? fields : name);
  call.identity = options.caller.value_or(identity);
  call.is_valid = options.is_valid && !draft.has_made_up_id();
  if (create.body) call.body = draft.Wrapped(resource.body, fields);
  return {std::move(fields), std::move(call), marker.empty() ? draft.marker() : marker};
}

class KeyFinder {
 public:
  explicit KeyFinder(const Blueprint& blueprint)
      : blueprint_(blueprint),
        trial_(blueprint.trial),
        resource_(blueprint.resource),
        ledger_(trial_.executor.ledger()),
        ownership_(ledger_.ownership()) {}

  Submission Find() {
    Submission wanted = Compose(blueprint_, Json::Object());
    if (!resource_.is_stored) return wanted;
    for (const Field& field : resource_.body.fields) {
      const Json value = ValueOf(wanted.fields, field.name);
      if (IsPinned(field.name) || !IsUnique(trial_, resource_, field.name) ||
          !IsKnownAsTaken(trial_, resource_, field.name, value))
        continue;
      if (const auto free = FreeValue(trial_, resource_, field, value))
        Set(wanted, field.name, *free);
    }
    // Below an instance of the run's own nothing old is at stake, and twins would upset its counts.
    const bool is_worth_twins =
        !IsInsideOwn(resource_, blueprint_.parent) && HasDoubtfulKey(wanted);
    if (!ClashOf(wanted) && !is_worth_twins) return wanted;
    if (const std::optional<Submission> free = Freed(wanted, /*spares_pins=*/false))
      TryTwins(*free);
    const std::optional<Clash> clash = ClashOf(wanted);
    if (!clash || !clash->is_likely) return wanted;
    if (std::optional<Submission> free = Freed(wanted, /*spares_pins=*/true)) return *free;
    throw Clashing(*resource_.create, *clash);
  }

 private:
  CreateRequest RequestOf(const Submission& submission) const {
    return ledger_.RequestOf(resource_, submission.call);
  }
  std::optional<Clash> ClashOf(const Submission& submission) const {
    return ownership_.ClashOf(RequestOf(submission));
  }

  bool IsPinned(const std::string& field) const {
    return blueprint_.options.with.Has(field) || blueprint_.options.without.contains(field);
  }

  // Two instances of the run's own would agree on it, and the second might overwrite the first.
  bool HasDoubtfulKey(const Submission& submission) const {
    const CreateRequest request = RequestOf(submission);
    const Json values = request.keys->PlainValuesOf(request.fields);
    const FieldNames open = ownership_.OpenKeysOf(request);
    return std::ranges::any_of(open, [&](const std::string& field) {
      return request.keys->OddsOf(field, values[field]) == CreateKeys::Odds::kLikely &&
             request.keys->IsDocumented(field, values[field]) &&
             !ownership_.IsSettled(*request.keys, {field});
    });
  }

  void Set(Submission& submission, const std::string& field, const Json& value) const {
    submission.fields[field] = value;
    Draft draft(trial_, *resource_.create, &resource_, blueprint_.parent, blueprint_.recipe,
                blueprint_.identity, kPlain);
    submission.call.body = draft.Wrapped(resource_.body, submission.fields);
  }

  // The same with other values, until it clashes with nothing.
  std::optional<Submission> Freed(Submission submission, bool spares_pins) const {
    for (int tries = 0; tries < kMostFreeValuesTried; ++tries) {
      const std::optional<Clash> clash = ClashOf(submission);
      if (!clash) return submission;
      bool is_changed = false;
      for (const std::string& name : clash->fields) {
        const Field* const field = resource_.body.Find(name.substr(0, name.find('/')));
        if (field == nullptr || (spares_pins && IsPinned(field->name)) ||
            FixedValue(trial_.settings, *resource_.create, field->name) != nullptr)
          continue;
        const std::optional<Json> value = OtherKey(*field, submission, tries);
        if (value) Set(submission, field->name, *value);
        is_changed = is_changed || value;
      }
      if (!is_changed)
        return clash->is_likely || !spares_pins ? std::nullopt : std::optional(submission);
    }
    return std::nullopt;
  }

  // A free value or, since the key may have several parts, at least another one.
  std::optional<Json> OtherKey(const Field& field, const Submission& submission, int tries) const {
    const Json current = submission.fields.Has(field.name) ? submission.fields[field.name]
                                                           : field.default_value.value_or(Json());
    const bool is_reference = ReferenceOf(trial_.domain, &resource_, field).exists();
    if (!is_reference && !field.schema->Is(Schema::kObject)) {
      if (std::optional<Json> free = FreeValue(trial_, resource_, field, current)) return free;
    }
    const int variant =
        tries == 0 ? 1 : static_cast<int>(trial_.random.Below(kMostFreeValuesTried));
    return Draft(trial_, *resource_.create, &resource_, blueprint_.parent, blueprint_.recipe,
                 blueprint_.identity, variant)
        .ValueFor(field);
  }

  // Two instances that differ only in what the run has invented show whether the rest is a key.
  void TryTwins(const Submission& model) {
    const CreateRequest request = RequestOf(model);
    const FieldNames open = ownership_.OpenKeysOf(request);
    // A body that is refused may be mended, and get another turn.
    const auto has_a_turn = [&](Facts& facts) {
      return facts.twin_tries[{&resource_, open}]++ < kMostTwinTries;
    };
    if (!model.call.is_valid || blueprint_.options.caller || request.keys->is_pool() ||
        ownership_.IsSettled(*request.keys, open) || !trial_.knowledge.With(has_a_turn))
      return;
    Json shared = Json::Object();
    for (const std::string& name : open) {
      const std::string field = name.substr(0, name.find('/'));
      if (model.fields.Has(field)) shared[field] = model.fields[field];
    }
    std::vector<InstancePtr> twins;
    while (twins.size() < 2) {
      const Submission twin = Compose(blueprint_, shared);
      const Attempt attempt = SendCreate(blueprint_, twin);
      if (attempt.instance != nullptr) {
        twins.push_back(attempt.instance);
        continue;
      }
      if (!twins.empty() && (SaysDuplicate(*attempt.reply) || attempt.reply->status() == 409)) {
        ownership_.NoteRefusedTwin(RequestOf(twin));
        LearnTakenValues(trial_, resource_, twin.fields, *attempt.reply);
      }
      break;
    }
    if (!twins.empty())
      trial_.knowledge.With([&](Facts& facts) {
        facts.twin_tries[{&resource_, open}] = kMostTwinTries;
      });
    // They may hold the only free values.
    for (const InstancePtr& twin : twins) RemoveNow(trial_, twin);
  }

  const Blueprint& blueprint_;
  Trial& trial_;
  const Resource& resource_;
  Ledger& ledger_;
  Ownership& ownership_;
};

}  // namespace

void LookBeforeCreating(const Blueprint& blueprint) {
  const auto& [trial, resource, recipe, options, parent, identity] = blueprint;
  if (!resource.is_stored || OutlineOf(resource.create->path) == resource.Kind() ||
      IsInsideOwn(resource, parent))
    return;
  Ledger& ledger = trial.executor.ledger();
  Call call = CallOn(trial, *resource.create, parent);
  call.identity = options.caller.value_or(identity);
  const CreateRequest request = ledger.RequestOf(resource, call);
  if (ledger.ownership().HasLooked(request)) return;
  const std::lock_guard lock(trial.knowledge.making());
  if (ledger.ownership().HasLooked(request)) return;
  Census census = TakeCensus(trial, resource, parent, call.identity);
  std::erase_if(census.records,
                [&](const Json& record) { return !OwnMarkerOf(trial, resource, record).empty(); });
  ledger.ownership().Look(request, census);
}

Submission WithFreeKeys(const Blueprint& blueprint) { return KeyFinder(blueprint).Find(); }

Attempt SendCreate(const Blueprint& blueprint, const Submission& submission) {
  Attempt attempt =
      Create(blueprint.trial,
             {&blueprint.resource, blueprint.parent, blueprint.identity, {}, "", submission.fields},
             submission.call, submission.marker);
  attempt.fields = submission.fields;
  return attempt;
}

bool LearnTakenValues(Trial& trial, const Resource& resource, const Json& fields,
                      const Record& refusal) {
  const bool says_so = SaysDuplicate(refusal);
  const int status = refusal.status();
  if (status != 400 && status != 409 && status != 422) return false;
  Ledger& ledger = trial.executor.ledger();
  const CreateKeys& keys = ledger.KeysOf(resource);
  Words named;
  Words likely;
  for (const auto& [name, value] : fields.Members()) {
    const Field* const field = resource.body.Find(name);
    if (field == nullptr || !(value.IsString() || value.IsNumber()) ||
        ledger.ownership().HasMarker(value.Text()) ||
        ReferenceOf(trial.domain, &resource, *field).is_strong())
      continue;
    if (says_so && Mentions(refusal.text(), name)) named.push_back(name);
    // Where the error names no field, one that repeats a value of another instance is suspect.
    const bool repeats = field->required && field->values.empty() &&
                         ledger.ownership().IsTaken(keys, name, value) &&
                         (says_so || !field->schema->examples.empty());
    const bool looks_unique = keys.OddsOf(name, value) == CreateKeys::Odds::kLikely ||
                              keys.IsExample(name, value) ||
                              (field->required && !field->schema->examples.empty());
    if (repeats || (looks_unique && (says_so || status == 409))) likely.push_back(name);
  }
  bool is_news = false;
  for (const std::string& name : named.empty() ? likely : named) {
    // A value of the run's own is free again once its instance has gone.
    const bool is_explained = ledger.ownership().IsTaken(keys, name, fields[name]);
    trial.knowledge.With([&](Facts& facts) {
      const auto [values, is_new] = facts.taken[&resource].try_emplace(name);
      is_news = (!is_explained && values->second.insert(fields[name]).second) || is_new || is_news;
    });
  }
  return is_news;
}

bool IsTakenKey(Trial& trial, const Resource& resource, const Field& field, const Json& value) {
  Ledger& ledger = trial.executor.ledger();
  return (IsUnique(trial, resource, field.name) ||
          ledger.ownership().MayBeKey(ledger.KeysOf(resource), field.name, value)) &&
         IsKnownAsTaken(trial, resource, field.name, value);
}

bool HasScarceKey(Trial& trial, const Resource& resource) {
  Ledger& ledger = trial.executor.ledger();
  return ledger.KeysOf(resource).is_one_per_caller() ||
         std::ranges::any_of(resource.body.fields, [&](const Field& field) {
           return !field.values.empty() && !field.IsList() &&
                  (IsUnique(trial, resource, field.name) ||
                   ledger.ownership().MayBeKey(ledger.KeysOf(resource), field.name,
                                               field.values[0]));
         });
}

void FreeItsKey(Trial& trial, const InstancePtr& instance) {
  if (instance->is_own && HasScarceKey(trial, *instance->resource)) RemoveNow(trial, instance);
}

std::optional<Json> FreeValue(Trial& trial, const Resource& resource, const Field& field,
                              const Json& taken) {
  std::vector<Json> candidates = field.values;
  // Moving one end of a span could turn it round.
  if (field.IsTime() && std::ranges::any_of(resource.body.fields, [](const Field& other) {
        return other.IsTime() && IsEndTime(other);
      }))
    return std::nullopt;
  if (ReferenceOf(trial.domain, &resource, field).is_strong()) return std::nullopt;
  for (int tries = 0; field.values.empty() && tries < kMostFreeValuesTried; ++tries) {
    const std::uint64_t bits = HashText(trial.executor.ledger().NewMarker());
    candidates.push_back(
        field.IsTime()
            ? TimeAfter(field, taken, static_cast<std::int64_t>(1 + bits % kDaysOfFreeTimes) * kDay)
        : taken.IsString() ? Json(Varied(taken.AsString(), bits))
                           : VariedNumber(field, taken, bits));
  }
  const auto free = std::ranges::find_if(candidates, [&](const Json& value) {
    return value != taken && Fits(trial, *field.schema, value) &&
           !IsKnownAsTaken(trial, resource, field.name, value);
  });
  return free == candidates.end() ? std::nullopt : std::optional(*free);
}

}  // namespace gtest_mr::internal::explore
