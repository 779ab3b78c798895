#include "explore/analyst/server_fields.h"

#include <algorithm>
#include <cmath>
#include <ctime>

#include "explore/analyst/server_prose.h"
#include "explore/analyst/shapes.h"
#include "explore/domain/values.h"
#include "vocabulary/vocabulary.h"

namespace gtest_mr::internal::explore {
namespace {


bool IsMoment(const Field& field) {
  return field.IsTime() || field.IsEpoch() || EndsWithWord(field.name, term::kMomentEndings);
}

// "created_on" and "lastLogin", but not "due_at" or "scheduledAt".
bool NamesPastEvent(const Field& field) {
  const auto is_past = [](const std::string& word) {
    return word.ends_with("ed") || IsAmong(word,
                                           term::kPastEvents);
  };
  return (IsMoment(field) || HasOnlyWords(field.name, term::kBareStamps)) &&
         std::ranges::any_of(WordsOf(field.name), is_past) &&
         !HasWord(field.name, term::kPlannedEvents);
}

// "like_count", but not "guest_count": it counts what others do with the instance.
bool NamesActivity(const Field& field) {
  const std::string counted =
      Joined(WordsBut(field.name, term::kCountingWords), " ");
  return field.schema->Is(Schema::kInteger) &&
         HasOnlyWords(counted,
                      term::kActivities);
}

bool NamesMaker(const Field& field) {
  return HasOnlyWords(field.name,
                      term::kMakerFields) &&
         (HasWord(field.name, term::kMakers) || StemOf(field.name) == "userid");
}

const Schema* PropertyOf(const Schema* object, const std::string& name) {
  const Schema::Property* const property = Concrete(object).FindProperty(name);
  return property == nullptr ? nullptr : property->schema;
}

// Then the request's schema was not written for requests, and does not show what a client may set.
bool OffersAllOf(const Schema* request, const Schema* reply) {
  const std::vector<Schema::Property>& shown = Concrete(reply).properties;
  return !shown.empty() && std::ranges::all_of(shown, [&](const Schema::Property& property) {
    return PropertyOf(request, property.name) != nullptr;
  });
}

void MarkByReply(Field& field, const Schema* shown, bool is_shared) {
  field.shown = shown;
  field.is_shared = is_shared;
  if (shown != nullptr && FieldFrom(field.name, shown).setter == Setter::kServer)
    field.setter = Setter::kServer;
  if (field.setter == Setter::kClient && is_shared &&
      (NamesPastEvent(field) || NamesActivity(field) || NamesMaker(field)))
    field.setter = Setter::kPerhapsServer;
}

}  // namespace

bool IsSaidToBeServers(const Field& field) {
  return field.schema->read_only || SaysServerSets(field.description, field.name, Writes::kAll);
}

void MarkServerFields(Shape& body, const Shape& entity, const Operation& write, bool is_update) {
  if (body.schema == nullptr) return;
  const Schema* const attributes = PropertyOf(entity.schema, "attributes");
  const Schema* const reply = body.envelope.ends_with("/attributes") ? attributes : entity.schema;
  const bool is_shared = OffersAllOf(body.schema, reply);
  const Writes writes = is_update ? Writes::kUpdates : Writes::kCreates;
  const Words named = ClausesOnServerFields(
      Joined({ProseOf(write), body.schema->description, write.body ? write.body->description : ""},
             "\n\n"),
      writes);
  for (Field& field : body.fields) {
    const auto names_it = [&](const std::string& clause) { return Mentions(clause, field.name); };
    if (SaysServerSets(field.description, field.name, writes) ||
        (!field.required && std::ranges::any_of(named, names_it)))
      field.setter = Setter::kServer;
    MarkByReply(field, PropertyOf(reply, field.name), is_shared);
  }
}

Field MemberOf(const Field& object, const std::string& name) {
  Field member = FieldFrom(name, PropertyOf(object.schema, name));
  MarkByReply(member, PropertyOf(object.shown, name),
              object.is_shared && OffersAllOf(object.schema, object.shown));
  return member;
}

Field ItemOf(const Field& array) {
  Field item = FieldFrom(array.name, array.schema->items);
  item.shown = Concrete(array.shown).items;
  item.is_shared = array.is_shared;
  return item;
}

Json WithoutServerMembers(const Field& field, const Json& value) {
  if (!value.IsObject() && !value.IsArray()) return value;
  Json rest = value.IsObject() ? Json::Object() : Json::Array();
  if (value.IsArray()) {
    for (const Json& item : value) rest.Append(WithoutServerMembers(ItemOf(field), item));
    return rest;
  }
  for (const auto& [name, inner] : value.Members()) {
    const Field member = MemberOf(field, name);
    if (member.setter == Setter::kClient) rest[name] = WithoutServerMembers(member, inner);
  }
  return rest;
}

bool MayBeServersValue(const Field& field, const Json& got) {
  if (field.setter != Setter::kPerhapsServer) return field.setter == Setter::kServer;
  if (NamesActivity(field)) return true;
  if (NamesMaker(field)) return !IsBlank(got);
  if (IsBlank(got)) return HasWord(field.name, term::kLaterEvents);
  const double moment = MagnitudeOf(got).value_or(0);
  const auto is_now = [](double seconds) {
    // A date stands for its start, in any zone.
    return std::abs(seconds - static_cast<double>(std::time(nullptr))) < 1.5 * kDay;
  };
  return is_now(moment) || is_now(moment / 1000);
}

}  // namespace gtest_mr::internal::explore
