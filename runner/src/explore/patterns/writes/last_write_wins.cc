// After writes in sequence, a field has the last value, also if that is zero, false or empty.
#include "explore/crafter/awkward.h"
#include "explore/patterns/pattern.h"

namespace gtest_mr::internal::explore::last_write_wins {

void Propose(Proposals& proposals) {
  for (const auto& [resource, update] : proposals.Updates()) {
    if (resource->WritableFields(*update).empty()) continue;
    proposals.OnUpdate(*resource, *update, "a field has the value that was last written");
  }
}

class Check {
 public:
  explicit Check(Trial& trial)
      : trial_(trial),
        resource_(trial.resource()),
        update_(trial.operation()),
        fields_(resource_.WritableFields(update_)) {}

  Judgement Whole() {
    const std::string only = trial_.BoundText("field");
    for (const Field& field : fields_) {
      if (!only.empty() && field.name != only) continue;
      if (const auto failure = Exercise(field)) return *failure;
    }
    if (doubt_) return *doubt_;
    Judgement pass = Pass(Counted(kept_, "write") + " read back");
    pass.suggestions = apart_;
    if (kept_ > 0) return pass;
    // An update that keeps nothing at all is at fault, whatever its schema.
    if (first_apart_) return *first_apart_;
    throw last_refusal_ == nullptr
        ? Undecided{Cause::kData, "no field could be given another value"}
        : Refusal(*last_refusal_);
  }

 private:
  // Two plain values, then the awkward ones.
  std::optional<Judgement> Exercise(const Field& field) {
    if (instance_ == nullptr) instance_ = Make(trial_, resource_);
    Words kinds = {"", ""};
    if (!field.IsFlag()) {
      for (const std::string& kind : AwkwardKinds(trial_, resource_, field)) kinds.push_back(kind);
    }
    // Elsewhere, a null may lawfully mean "no change".
    if (field.Is(trait::kNullClears)) kinds.insert(kinds.end(), {"", "null"});
    if (const std::string only = trial_.BoundText("kind"); !only.empty()) kinds = {"", only};
    bool is_writable = false;
    for (const std::string& kind : kinds) {
      const std::optional<Json> value = kind.empty() ? OtherValue(trial_, instance_, update_, field)
                                        : kind == "null" ? Json()
                                                         : AwkwardValue(trial_, field, kind);
      if (!value) continue;
      const Json before = ValueOf(*instance_->seen, field.name);
      const Reply reply =
          Update(trial_, instance_, update_, Json::Object().With(field.name, *value));
      if (!reply->ok()) {
        last_refusal_ = reply;
        if (kind.empty()) break;
        continue;
      }
      Judgement failure;
      const auto is_kept = [&] {
        return !(failure = ExpectKept(trial_, field, *value, Reread(trial_, instance_))).failed();
      };
      if (is_kept()) {
        ++kept_;
        is_writable = is_writable || *value != before;
        continue;
      }
      if (!is_writable && IsSetByServer(trial_, field, *value, instance_->seen)) break;

      if (IsExcused(field, *value)) break;
      if (trial_.AwaitBriefly(update_, is_kept)) {
        ++kept_;
        continue;
      }
      Describe(failure, field, kind, *value, reply).Saying("before the write: " + Brief(before));
      if (!is_writable && IsDoubtfulInput(field) && trial_.BoundText("field").empty()) {
        apart_.push_back(SetApart(trial_, field, failure.focus));
        if (!first_apart_) first_apart_ = failure;
        break;
      }
      // A feature may be switched off for the whole service.
      if (*value != Json(true) || !field.Is(trait::kFeature)) return failure;
      doubt_ = AskIfRequired(failure, "Should " + update_.Name() + " be able to switch on " +
                                          Ticked(field.name) + "?");
      break;
    }
    // A switch or a state that was left turned could change what the next field does.
    if (field.IsChoice() && !field.IsFlag()) instance_ = nullptr;
    return std::nullopt;
  }

  bool IsExcused(const Field& field, const Json& value) {
    if (MayBeCode(field, value, ValueOf(*instance_->seen, field.name))) {
      trial_.Note(Ticked(field.name) + " was not compared: it seems to take only certain values");
      return true;
    }
    if (field.Is(trait::kFreeText) || !update_.Is(trait::kPartial)) return false;
    // Some fields count only in a request that also has the switch for their section.
    Json changes = Json::Object();
    for (const Field& other : fields_) {
      if (other.Is(trait::kSection)) changes[other.name] = true;
    }
    changes.Erase(field.name);
    if (changes.empty()) return false;
    const InstancePtr instance = Make(trial_, resource_);
    const bool is_kept = Update(trial_, instance, update_, changes.With(field.name, value))->ok() &&
                         IsKept(trial_, field, value, Reread(trial_, instance));
    if (is_kept) trial_.Refined({Refinement::Kind::kNeedsSwitch, field.name});
    return is_kept;
  }

  Judgement& Describe(Judgement& failure, const Field& field, const std::string& kind,
                      const Json& value, const Reply& write) const {
    return failure.Meaning(Ticked(field.name) + " does not have the value that was last written")
        .Showing("write", write, "sent " + Brief(value))
        .Showing("read", instance_->seen.reply, FieldIs(*instance_->seen, field.name))
        .RootedIn(resource_.Kind(), root::kLoses, field.name)
        .NarrowedTo({{"field", field.name}, {"kind", kind}});
  }

  Trial& trial_;
  const Resource& resource_;
  const Operation& update_;
  const std::vector<Field> fields_;
  InstancePtr instance_;
  Reply last_refusal_;
  std::optional<Judgement> doubt_;
  std::vector<Hypothesis> apart_;
  std::optional<Judgement> first_apart_;
  std::size_t kept_ = 0;
};

Judgement Run(Trial& trial) { return AskIfApart(trial, Check(trial).Whole(), trial.operation()); }

extern const Pattern kPattern{"last-write-wins", "writes", Propose, Run};

}  // namespace gtest_mr::internal::explore::last_write_wins
