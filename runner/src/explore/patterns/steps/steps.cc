// Runs a script of calls and comparisons; see script.h.
#include "explore/patterns/pattern.h"
#include "explore/patterns/steps/script.h"

namespace gtest_mr::internal::explore::steps {

class Player {
 public:
  explicit Player(Trial& trial) : trial_(trial) {}

  Judgement Play(const Json& steps) {
    std::size_t compared = 0;
    for (std::size_t at = 0; at < steps.size(); ++at) {
      if (steps[at].Has("call")) {
        Send(steps[at], IsStatusChecked(steps, ValueOf(steps[at], "as").Text()));
        continue;
      }
      if (Judgement check = Compare(steps[at]); check.failed()) return check;
      ++compared;
    }
    return Pass(Counted(compared, "comparison") + " held");
  }

 private:
  struct Done {
    Reply reply;
    InstancePtr instance;
  };

  // Then a refusal is something to compare, and not the end of the trial.
  static bool IsStatusChecked(const Json& steps, const std::string& name) {
    return std::ranges::any_of(steps, [&](const Json& step) {
      return ValueOf(step, "expect") == "$" + name + ".status" ||
             ValueOf(step, "value") == "$" + name + ".status";
    });
  }

  std::string IdentityOf(const Json& step) const {
    const std::string user = step.Has("user") ? step["user"].Text() : "owner";
    return user == "owner"    ? trial_.owner()
           : user == "other"  ? trial_.other()
           : user == "nobody" ? ""
                              : user;
  }

  Operand OperandOf(const Json& value) const {
    const std::optional<StepReference> reference = ReferenceIn(value);
    if (!reference) return Constant(Resolved(value));
    const Reply& reply = done_.at(reference->name).reply;
    if (reference->is_status) return StatusOf(reply);
    const std::string start = reference->pointer.substr(0, reference->pointer.find("/*"));
    if (reply->body.FindAt(start) == nullptr) {
      throw Undecided{
          Cause::kRelation,
          "the reply has nothing at " + BriefText(value.Text()) + ": " + OutcomeOf(*reply),
          remedy::kCorrectRelation};
    }
    return At(std::vector{reply}, reference->pointer);
  }

  Json Resolved(const Json& value) const {
    if (ReferenceIn(value)) return OperandOf(value).value;
    if (value.IsString() && value.AsString().starts_with("$$")) return value.AsString().substr(1);
    Json resolved = value.IsArray() ? Json::Array() : value;
    if (value.IsArray()) {
      for (const Json& item : value) resolved.Append(Resolved(item));
    } else if (value.IsObject()) {
      for (const auto& [name, member] : value.Members()) resolved[name] = Resolved(member);
    }
    return resolved;
  }

  // The instance that `on` names, or else the latest that the path leads through.
  InstancePtr SubjectOf(const Json& step, const Operation& operation) const {
    if (step.Has("on")) return done_.at(step["on"].Text()).instance;
    const Resource* const holder = trial_.domain.HolderOf(operation.path);
    const auto latest = std::find_if(
        made_.rbegin(), made_.rend(),
        [&](const InstancePtr& instance) { return AncestorOf(instance, holder) != nullptr; });
    return latest == made_.rend() ? nullptr : AncestorOf(*latest, holder);
  }

  void Send(const Json& step, bool may_be_refused) {
    const Operation& operation = *OperationNamed(trial_.domain, step["call"].Text());
    const Json body = Resolved(ValueOf(step, "body"));
    const InstancePtr subject = SubjectOf(step, operation);
    Done done;
    if (const Resource* const resource = trial_.domain.CreatedBy(operation)) {
      // The crafter fills in the rest, with a marker, so that the instance can be removed.
      const Json* const fields = body.FindAt(resource->body.envelope);
      const Attempt attempt =
          TryMake(trial_, *resource,
                  {.with = Merged(Json::Object(), fields != nullptr ? *fields : body),
                   .identity = IdentityOf(step),
                   .parent = subject,
                   .is_literal = true});
      done = {attempt.reply, attempt.instance};
      if (done.instance != nullptr) made_.push_back(done.instance);
    } else {
      Call call = CallOn(trial_, operation, subject,
                         Merged(Json::Object(), Resolved(ValueOf(step, "parameters"))));
      call.identity = IdentityOf(step);
      if (step.Has("body")) call.body = body;
      trial_.LetSettle(call);
      done = {trial_.Send(call), subject};
      if (done.reply->ok() && subject != nullptr && IsIn(&operation, subject->resource->updates))
        Follow(trial_, subject, done.reply);
    }
    if (done.reply->broke() || (!done.reply->ok() && !may_be_refused)) throw Refusal(*done.reply);
    if (step.Has("as")) done_[step["as"].Text()] = done;
  }

  Judgement Compare(const Json& step) const {
    const Operand actual = OperandOf(step["expect"]);
    const Operand expected = OperandOf(ValueOf(step, "value"));
    const Matcher& matcher = *FindMatcher(step["matcher"].Text());
    Judgement check = Expect(actual, matcher.match, expected);
    const bool is_about_absence =
        matcher.form == Matcher::Form::kSize || matcher.match == Match::kLacks;
    const bool is_vacuous = actual.value.IsArray() && actual.value.empty() && !is_about_absence &&
                            (!expected.value.IsArray() || expected.value.empty());
    if (!check.failed() && is_vacuous)
      throw Undecided{Cause::kData,
                      step["expect"].Text() + " is empty, so the comparison could not fail"};
    if (!check.failed()) return check;
    if (!expected.replies.empty()) check.Showing("source", expected.replies[0]);
    return check.Meaning(step["expect"].Text() + " is " + check.message)
        .Showing("follow-up", actual.replies[0])
        .Saying("the relation says: " + trial_.hypothesis().wording);
  }

  Trial& trial_;
  std::map<std::string, Done> done_;
  std::vector<InstancePtr> made_;
};

Judgement Run(Trial& trial) {
  const Json script = {{"name", trial.hypothesis().subject}, {"steps", trial.Bound("steps")}};
  const Words mistakes = MistakesIn(script, trial.domain, trial.settings);
  if (!mistakes.empty())
    return Inconclusive({Cause::kRelation, mistakes[0], remedy::kCorrectRelation});
  return Player(trial).Play(script["steps"]);
}

extern const Pattern kPattern{"steps", "steps", nullptr, Run, kOnlyReads, /*rests_on=*/"*"};

}  // namespace gtest_mr::internal::explore::steps
