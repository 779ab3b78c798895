// What was created reads back as it was sent, with plain values and with awkward ones.
#include <algorithm>

#include "explore/crafter/awkward.h"
#include "explore/crafter/keys.h"
#include "explore/crafter/recipes.h"
#include "explore/crafter/steering.h"
#include "explore/patterns/comparing.h"

namespace gtest_mr::internal::explore {
namespace {
namespace create_get {

constexpr int kMostAwkwardBodies = 40;

void Propose(Proposals& proposals) {
  for (const Resource* const resource : proposals.Makeable()) {
    proposals.On(*resource, "", "what is created reads back as it was sent",
                 {resource->create, ReaderOf(*resource)});
  }
}

// One body: a variant with the optional fields, or a plain one with awkward values.
struct Body {
  int variant = kPlain;
  Mixture kinds{};
};

class Check {
 public:
  explicit Check(Trial& trial)
      : trial_(trial), resource_(trial.resource()), recipe_(RecipeFor(trial, resource_)) {
    for (const Field& field : resource_.body.fields) {
      const bool is_sent =
          recipe_->base.contains(field.name) || recipe_->optional.contains(field.name);
      const bool is_shown =
          resource_.entity.Find(field.name) != nullptr || recipe_->shown.contains(field.name);
      if (is_sent && is_shown && resource_.Shows(field)) fields_.push_back(&field);
    }
  }

  Judgement Whole() {
    const int first = static_cast<int>(trial_.random.Below(4));
    for (const int variant : {kPlain, first, first + 1}) {
      if (std::optional<Judgement> failure = Try({variant})) return *failure;
    }
    std::map<std::string, Words> kinds;
    for (const Field* const field : fields_)
      kinds[field->name] = AwkwardKinds(trial_, resource_, *field);
    Steering steering(kinds, trial_.random);
    for (int count = 0; count < kMostAwkwardBodies; ++count) {
      const std::optional<Mixture> mixture = steering.Next();
      if (!mixture) break;
      const std::size_t before = made_;
      if (std::optional<Judgement> failure = Try({kPlain, *mixture})) return *failure;
      steering.Learn(*mixture, made_ > before);
    }
    if (compared_ == 0)
      return Inconclusive({Cause::kData, "no field that was sent is in the reply's schema"});
    return Pass(Counted(compared_, "value") + " of " + Counted(made_, "thing") + " came back");
  }

  Judgement Focused(const Field& field, const Body& body) {
    const ThingPtr thing = MakeAlone(field, body);
    if (thing == nullptr) return Inconclusive({Cause::kData, "the body was refused"});
    return IsKept(trial_, field, thing->sent[field.name], thing->seen) ? Pass("it came back")
                                                                       : Lost(field, body, thing);
  }

 private:
  Order OrderOf(const Body& body) {
    Order order{.variant = body.variant, .is_full = body.variant != kPlain};
    for (const auto& [name, kind] : body.kinds) {
      order.with[name] = AwkwardValue(trial_, *resource_.body.Find(name), kind).value_or(Json());
    }
    return order;
  }

  ThingPtr MakeAndRead(const Order& order) {
    ThingPtr thing = TryMake(trial_, resource_, order).thing;
    if (thing != nullptr && resource_.read == nullptr) Reread(trial_, thing);
    return thing;
  }

  ThingPtr MakeAlone(const Field& field, Body body) {
    std::erase_if(body.kinds, [&](const auto& kind) { return kind.first != field.name; });
    Order order = OrderOf(body);
    order.without = recipe_->optional;
    order.without.erase(field.name);
    const ThingPtr thing = MakeAndRead(order);
    return thing != nullptr && thing->is_readable ? thing : nullptr;
  }

  Judgement Lost(const Field& field, const Body& body, const ThingPtr& thing) const {
    const std::string kind = body.kinds.contains(field.name) ? body.kinds.at(field.name) : "";
    return Fail(Ticked(field.name) + " does not read back as it was created")
        .Showing("create", thing->created, "sent " + Brief(thing->sent[field.name]))
        .Showing("read", thing->seen.reply, FieldIs(*thing->seen, field.name))
        .RootedIn(resource_.Kind() + " loses " + field.name)
        .NarrowedTo({{"field", field.name}, {"kind", kind}, {"variant", body.variant}})
        .Since(At(thing->seen, field.name), "Eq", Constant(thing->sent[field.name]));
  }

  // Whether a switch counts once the other switches are on.
  bool NeedsOthers(const Field& field, const Json& value) {
    Order order{.is_full = true};
    for (const Field* const other : fields_) {
      if (other->IsFlag()) order.with[other->name] = true;
    }
    const ThingPtr thing =
        MakeAndRead({.with = order.with.With(field.name, value), .is_full = true});
    return thing != nullptr && thing->is_readable && IsKept(trial_, field, value, thing->seen);
  }

  // Shrinks the body to the field, and looks for a lawful rule.
  std::optional<Judgement> Diagnose(const Field& field, const Body& body, const ThingPtr& first) {
    const Json sent = first->sent[field.name];
    const Json got = ValueOf(*first->seen, field.name);
    if (MayBeCode(trial_.domain, field, sent, got)) {
      trial_.Note(Ticked(field.name) + " was not compared: it seems to take only certain values");
      return std::nullopt;
    }
    const ThingPtr alone = MakeAlone(field, body);
    if (alone == nullptr) return Lost(field, body, first).NarrowedTo({});
    const bool is_kept_alone = IsKept(trial_, field, alone->sent[field.name], alone->seen);
    if (field.IsChoice() && (is_kept_alone || NeedsOthers(field, sent))) {
      trial_.Refined(Ticked(field.name) + " is kept or not as other fields decide");
      return std::nullopt;
    }
    if (is_kept_alone) return Lost(field, body, first).NarrowedTo({});
    if ((field.IsText() || field.IsList()) && IsBlank(sent) &&
        !IsBlank(ValueOf(*Make(trial_, resource_, {.without = {field.name}})->seen, field.name))) {
      trial_.Refined("an empty " + Ticked(field.name) + " gets the default");
      return std::nullopt;
    }
    return Lost(field, body, alone);
  }

  std::optional<Judgement> Try(const Body& body) {
    const ThingPtr thing = MakeAndRead(OrderOf(body));
    if (thing == nullptr) return std::nullopt;
    ++made_;
    if (!thing->is_readable) {
      const Reply read = Read(trial_, thing).reply;
      if (read->status() >= 500 || read->status() == 403) throw Refusal(*read);
      return Fail("what was created cannot be read")
          .Showing("create", thing->created)
          .Showing("read", read)
          .Since(At({read, &read->body}), "JsonIncludes", Constant(thing->sent));
    }
    for (const Field* const field : fields_) {
      if (!thing->sent.Has(field->name) || excused_.contains(field)) continue;
      ++compared_;
      if (IsKept(trial_, *field, thing->sent[field->name], thing->seen)) {
        if (!IsBlank(thing->sent[field->name]) && !field->IsChoice()) writable_.insert(field);
        continue;
      }
      if (!writable_.contains(field) && IsSetByServer(trial_, *field, thing->seen)) {
        excused_.insert(field);
        continue;
      }
      const Judgement lost = Lost(*field, body, thing).NarrowedTo({});
      const auto diagnose = [&] { return Diagnose(*field, body, thing); };
      if (std::optional<Judgement> failure = Examined(trial_, lost, diagnose)) return failure;
      if (!IsBlank(thing->sent[field->name])) excused_.insert(field);
    }
    FreeItsKey(trial_, thing);
    return std::nullopt;
  }

  Trial& trial_;
  const Resource& resource_;
  const std::shared_ptr<const Recipe> recipe_;
  std::vector<const Field*> fields_;
  std::set<const Field*> excused_;
  std::set<const Field*> writable_;  // that kept a value which the server would not have chosen
  std::size_t made_ = 0;
  std::size_t compared_ = 0;
};

Judgement Run(Trial& trial) {
  const Field* const field = trial.resource().body.Find(trial.BoundText("field"));
  if (field == nullptr) return Check(trial).Whole();
  Body body{static_cast<int>(trial.Bound("variant").AsInt())};
  if (!trial.BoundText("kind").empty()) body.kinds[field->name] = trial.BoundText("kind");
  return Check(trial).Focused(*field, body);
}

}  // namespace create_get
}  // namespace

extern const Pattern kCreateGet{"create-get", "equivalence", create_get::Propose, create_get::Run};

}  // namespace gtest_mr::internal::explore
