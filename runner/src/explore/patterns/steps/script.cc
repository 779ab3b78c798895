#include "explore/patterns/steps/script.h"

#include "explore/instances/reading.h"
#include "explore/verifier/matchers.h"
#include "gtest_mr/support/error.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr std::size_t kMostSteps = 40;

// In any script, with "-" for spaces and punctuation.
std::string ScriptName(const Json& script) {
  const Json name = ValueOf(script, "name");
  std::string text = name.IsString() ? Lowercase(name.AsString()) : "";
  std::ranges::replace_if(
      text,
      [](char byte) { return !IsLetterOrDigit(byte) && static_cast<unsigned char>(byte) < 0x80; },
      ' ');
  const std::vector<std::string_view> words = SplitAtEach(text, ' ');
  return Joined({words.begin(), words.end()}, "-");
}

class ScriptReader {
 public:
  ScriptReader(const Domain& domain, const Settings& settings)
      : domain_(domain), settings_(settings) {}

  Words Read(const Json& script) {
    CheckKeys(script, {"name", "says", "steps", "confidence", "format"});
    if (ScriptName(script).empty()) Complain("it needs a `name`");
    const Json steps = ValueOf(script, "steps");
    if (!steps.IsArray() || steps.size() > kMostSteps) {
      Complain("`steps` must be a list of at most " + std::to_string(kMostSteps) +
               " calls and comparisons");
      return mistakes_;
    }
    for (std::size_t at = 0; at < steps.size(); ++at) {
      place_ = "step " + std::to_string(at + 1) + ": ";
      steps[at].Has("call") ? ReadCall(steps[at]) : ReadComparison(steps[at]);
    }
    place_.clear();
    if (!compares_) Complain("no step has `expect`, so it could not fail");
    return mistakes_;
  }

 private:
  void Complain(const std::string& mistake) { mistakes_.push_back(place_ + mistake); }

  void CheckKeys(const Json& object, const Words& known) {
    if (!object.IsObject()) return;
    for (const auto& member : object.Members()) {
      if (!IsIn(member.key, known))
        Complain("\"" + BriefText(member.key) + "\" is no key here" +
                 Suggestion(member.key, known));
    }
  }

  void CheckReferences(const Json& value) {
    if (const std::optional<StepReference> reference = ReferenceIn(value);
        reference && !IsIn(reference->name, names_)) {
      Complain(Brief(value) +
               " names no earlier call; give that call `as: " + BriefText(reference->name) + "`");
    } else if (value.IsArray()) {
      for (const Json& item : value) CheckReferences(item);
    } else if (value.IsObject()) {
      for (const auto& member : value.Members()) CheckReferences(member.value);
    }
  }

  void CheckParameters(const Operation& operation, const Json& parameters) {
    Words known;
    for (const Argument& argument : operation.arguments) known.push_back(argument.name);
    if (!parameters.IsNull() && !parameters.IsObject()) Complain("`parameters` must be a mapping");
    CheckKeys(parameters, known);
  }

  void ReadCall(const Json& step) {
    CheckKeys(step, {"call", "as", "user", "on", "parameters", "body"});
    try {
      const Operation* const named = OperationNamed(domain_, step["call"].Text());
      const Operation& operation =
          named != nullptr ? *named
                           : *domain_.OperationFor(&domain_.document.At(step["call"].Text()));
      CheckParameters(operation, ValueOf(step, "parameters"));
      if (step.Has("body") && !operation.body) Complain(operation.Name() + " takes no body");
      if (operation.exclusion)
        Complain(operation.Name() + " is not called: " + operation.exclusion->why);
    } catch (const Error& error) {
      Complain(error.what());
    }
    Words users = {"owner", "other", "nobody"};
    for (const std::string& name : settings_.Users()) users.push_back(name);
    const std::string user = step.Has("user") ? step["user"].Text() : "owner";
    if (!IsIn(user, users))
      Complain("there is no user \"" + BriefText(user) + "\"" + Suggestion(user, users));
    if (step.Has("on") && !IsIn(step["on"].Text(), names_))
      Complain("`on` must be the `as` of an earlier call, and not " + Brief(step["on"]));
    CheckReferences(ValueOf(step, "parameters"));
    CheckReferences(ValueOf(step, "body"));
    if (step.Has("as")) names_.push_back(step["as"].Text());
  }

  void ReadComparison(const Json& step) {
    if (!step.Has("expect")) return Complain("it needs `call` or `expect`");
    CheckKeys(step, {"expect", "matcher", "value"});
    compares_ = true;
    if (!ReferenceIn(step["expect"]))
      Complain("`expect` must name a reply, as in $order/total or $order.status");
    if (step.Has("value") && step["value"] == step["expect"])
      Complain("it compares a value with itself");
    CheckReferences(step);
    const std::string name = ValueOf(step, "matcher").Text();
    const Matcher* const matcher = FindMatcher(name);
    if (matcher == nullptr)
      return Complain("there is no matcher \"" + BriefText(name) + "\"" +
                      Suggestion(name, MatcherNames()));
    if (matcher->takes_value() && !step.Has("value")) Complain(name + " needs a `value`");
  }

  const Domain& domain_;
  const Settings& settings_;
  Words names_;
  Words mistakes_;
  std::string place_;
  bool compares_ = false;
};

}  // namespace

std::optional<StepReference> ReferenceIn(const Json& value) {
  if (!value.IsString() || value.AsString().size() < 2 || value.AsString()[0] != '$' ||
      !IsLetter(value.AsString()[1]))
    return std::nullopt;
  const std::string text = value.AsString().substr(1);
  const std::size_t slash = std::min(text.find('/'), text.size());
  if (slash == text.size() && text.ends_with(".status"))
    return StepReference{text.substr(0, text.rfind('.')), "", true};
  return StepReference{text.substr(0, slash), text.substr(slash)};
}

const Operation* OperationNamed(const Domain& domain, const std::string& name) {
  if (const Operation* const exact = domain.FindOperation(name)) return exact;
  const std::size_t space = std::min(name.find(' '), name.size());
  for (const Operation& operation : domain.operations) {
    if (operation.verb == Lowercase(name.substr(0, space)) &&
        OutlineOf(operation.path) == OutlineOf(Trim(name.substr(space))))
      return &operation;
  }
  return nullptr;
}

Words MistakesIn(const Json& script, const Domain& domain, const Settings& settings) {
  return ScriptReader(domain, settings).Read(script);
}

Hypothesis HypothesisFrom(const Json& script, const Domain& domain, Origin origin) {
  const std::string name = ScriptName(script);
  Hypothesis hypothesis{
      "steps." + name, "steps", name,
      ValueOf(script, "says").IsString() ? script["says"].Text() : script["name"].Text()};
  for (const Json& step : script["steps"]) {
    if (step.Has("call"))
      AddOnce(hypothesis.operations, OperationNamed(domain, step["call"].Text())->Name());
  }
  hypothesis.bindings["steps"] = script["steps"];
  if (script.Has("confidence")) hypothesis.confidence = script["confidence"].Text();
  hypothesis.origin = origin;
  return hypothesis;
}

}  // namespace gtest_mr::internal::explore
