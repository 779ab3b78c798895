// Runs a script of calls and comparisons; see script.h.
#include <algorithm>

#include "explore/verifier/matchers.h"
#include "explore/instances/id_flow.h"
#include "explore/patterns/pattern.h"
#include "explore/patterns/steps/script.h"

namespace gtest_mr::internal::explore {
namespace {
namespace steps {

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
      const Comparison comparison{OperandOf(steps[at]["expect"]), steps[at]["matcher"].Text(),
                                  OperandOf(ValueOf(steps[at], "value"))};
      if (std::optional<Judgement> failure = Compare(steps[at], comparison)) return *failure;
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
          "correct the relation"};
    }
    return {Operand::Part::kBody, Json(), {reply}, reference->pointer};
  }

  Json Resolved(const Json& value) const {
    if (ReferenceIn(value)) return OperandOf(value).Value();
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
    const auto latest = std::find_if(made_.rbegin(), made_.rend(), [&](const InstancePtr& instance) {
      return AncestorOf(instance, holder) != nullptr;
    });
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
                   .parent = subject});
      done = {attempt.reply, attempt.instance};
      if (done.instance != nullptr) made_.push_back(done.instance);
    } else {
      Call call = CallOn(trial_, operation, subject,
                         Merged(Json::Object(), Resolved(ValueOf(step, "parameters"))));
      call.identity = IdentityOf(step);
      if (step.Has("body")) call.body = body;
      trial_.LetSettle(call);
      done = {trial_.Send(call), subject};
      if (done.reply->ok() && subject != nullptr &&
          std::ranges::count(subject->resource->updates, &operation) > 0)
        Follow(trial_, subject, done.reply);
    }
    if (done.reply->status() >= 500 || (!done.reply->ok() && !may_be_refused))
      throw Refusal(*done.reply);
    if (step.Has("as")) done_[step["as"].Text()] = done;
  }

  std::optional<Judgement> Compare(const Json& step, const Comparison& comparison) const {
    const Json actual = comparison.actual.Value();
    const Json expected = comparison.expected.Value();
    const std::optional<std::string> why = Mismatch(actual, comparison.matcher, expected);
    const bool is_vacuous = actual.IsArray() && actual.empty() &&
                            !IsAmong(comparison.matcher, "SizeIs SizeAtMost Lacks") &&
                            (!expected.IsArray() || expected.empty());
    if (!why && is_vacuous)
      throw Undecided{Cause::kData,
                      step["expect"].Text() + " is empty, so the comparison could not fail"};
    if (!why) return std::nullopt;
    Judgement failure =
        Fail(step["expect"].Text() + " is " + Brief(actual) + ", which fails " +
             comparison.matcher + (step.Has("value") ? "(" + Brief(expected) + ")" : ""));
    if (!why->empty()) failure.Saying(BriefText(*why));
    if (!comparison.expected.replies.empty())
      failure.Showing("source", comparison.expected.replies[0]);
    failure.comparison = comparison;
    return failure.Showing("follow-up", comparison.actual.replies[0])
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
    return Inconclusive({Cause::kRelation, mistakes[0], "correct the relation"});
  return Player(trial).Play(script["steps"]);
}

}  // namespace steps
}  // namespace

extern const Pattern kSteps{"steps", "steps", nullptr, steps::Run, /*writes=*/false};

}  // namespace gtest_mr::internal::explore
