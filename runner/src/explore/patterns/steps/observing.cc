#include "explore/patterns/steps/observing.h"

#include "explore/instances/polling.h"
#include "explore/instances/step_values.h"
#include "observers/redaction.h"
#include "observers/seen.h"

namespace gtest_mr::internal::explore {
namespace {

constexpr double kLengthOfIdleControl = 2.5;
constexpr std::size_t kMostAwaitedEffects = 20;

std::size_t CountOwn(const Effects& effects) {
  return static_cast<std::size_t>(std::ranges::count(effects, true, &Effect::is_own));
}

}  // namespace

ObservedSteps::ObservedSteps(Trial& trial, Player& player, const Json& steps)
    : trial_(trial), player_(player), steps_(steps) {
  for (const Json& step : steps) {
    if (step.Has("observe") && !step.Has("query")) AddOnce(observers_, step["observe"].Text());
  }
  is_patient_ = !trial.is_fresh() && WasHasty(trial);
  // The late effects of the run that was hasty are yet to come.
  if (is_patient_) Pause(trial, UsualWait(trial.settings));
}

void ObservedSteps::Await(Window& window, bool is_write) {
  for (const std::string& observer : observers_) {
    // Until it has seen something, the run does not know how late effects show.
    if (!seeing_.contains(observer) && (is_write || MediumNamed(trial_, observer) == Medium::kLog))
      AwaitEffects(trial_, window, observer, Wait::kAsLearnt, std::not_fn(&Effects::empty));
    for (std::size_t seen = 0; is_patient_;) {
      const auto has_more = [&, before = seen](const Effects& effects) {
        return (seen = CountOwn(effects)) > before;
      };
      if (seen >= kMostAwaitedEffects ||
          !AwaitEffects(trial_, window, observer, Wait::kUsual, has_more))
        break;
    }
  }
}

void ObservedSteps::Watch(const Json& step) {
  const auto then = [&](Window& window) {
    Await(window, std::ranges::all_of(window.replies, [](const Reply& reply) {
            return reply->ok() && !reply->call.operation->only_reads();
          }));
  };
  const auto note = [&](const Window& window) {
    for (const auto& [observer, effects] : window.effects) {
      if (!effects.empty()) seeing_.insert(observer);
    }
  };
  if (step.Has("publish")) {
    const auto given = [&](const char* key) {
      return player_.replies().ToSend(ValueOf(step, key));
    };
    const Json to = given("to");
    return note(window_ = WatchPublishing(trial_, {observers_, nullptr, {}, then},
                                          step["publish"].Text(), to.IsNull() ? "" : to.Text(),
                                          given("message"), given(kHeadersOfMessage)));
  }
  const Operation* const operation = OperationNamed(trial_.domain, step["call"].Text());
  const auto selects = [&](const Call& call) {
    return call.operation == operation ||
           (!call.operation->only_reads() && seeing_.size() < observers_.size());
  };
  const auto earlier = static_cast<std::ptrdiff_t>(player_.calls().size());
  const std::vector<Window> windows =
      Watching(trial_, {observers_, selects, {}, then}, [&] { player_.Play(step, steps_); });
  // Only the step's own calls, and not those that made a parent or found a body that works.
  const std::vector<Exhibit> calls(player_.calls().begin() + earlier, player_.calls().end());
  window_ = {};
  for (const Window& window : windows) {
    note(window);
    if (!IsIn(window.replies[0], calls, &Exhibit::reply)) continue;
    if (window_.marks.empty()) window_.marks = window.marks;
    std::ranges::copy(window.keys, std::back_inserter(window_.keys));
    for (const auto& [observer, effects] : window.effects)
      std::ranges::copy(effects, std::back_inserter(window_.effects[observer]));
  }
}

void ObservedSteps::Observe(const Json& step) {
  const std::string observer = step["observe"].Text();
  const std::string name = step["as"].Text();
  NamedReplies& replies = player_.replies();
  const bool is_query = step.Has("query");
  if (!is_query && !window_.marks.contains(observer))
    throw Undecided{Cause::kData,
                    "the call before `observe: " + observer + "` could not be watched"};
  if (is_query && is_patient_ && !step.Has("until")) Pause(trial_, UsualWait(trial_.settings));
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    const Json seen = is_query
                          ? Json{{"rows", QueryRows(trial_, observer, step["query"].Text(),
                                                    replies.Resolved(ValueOf(step, "parameters")))}}
                          : WindowAsJson(trial_, window_, observer);
    // An expression could put a secret into a form in which no mask would know it.
    replies.Define(
        name, trial_.hypothesis().origin == Origin::kModel ? observers::Redacted(seen, "") : seen);
    const Json holds = step.Has("until") ? replies.Resolved(step["until"]) : Json(true);
    if (!holds.IsNull() && holds != Json(false)) break;
    if (!PauseToTryAgain(trial_, start)) {
      unsettled_ = step["until"].Text();
      break;
    }
    if (!is_query) ExtendWindow(trial_, window_, observer);
  }
  if (is_query) return;
  if (!window_.effects[observer].empty()) seeing_.insert(observer);
  observed_[name].effects = {{observer, window_.effects[observer]}};
}

void ObservedSteps::Play(const Json& step) {
  if (trial_.hypothesis().origin == Origin::kModel && (step.Has("publish") || step.Has("query")))
    throw Undecided{Cause::kRelation, "a model's steps may neither publish nor query",
                    remedy::kCorrectRelation};
  if (step.Has("observe")) return Observe(step);
  if (step.Has("call") && observers_.empty()) return player_.Play(step, steps_);
  Watch(step);
}

void ObservedSteps::RequireSight() const {
  for (const std::string& observer : observers_) {
    if (!seeing_.contains(observer))
      throw Undecided{Cause::kEnvironment,
                      observer + " saw no effect of any step, so it might have missed one",
                      {remedy::kCheckObserver, observer}};
  }
}

void ObservedSteps::RequireSettled() const {
  if (!unsettled_.empty())
    throw Undecided{Cause::kData, BriefText(unsettled_) + " did not come to hold",
                    remedy::kRaiseSettle};
}

void ObservedSteps::Examine(Judgement& failure) {
  if (!UsesObservers(trial_.hypothesis())) return;
  const bool runs_again = !trial_.is_fresh() && !is_patient_;
  if (runs_again) NoteHaste(trial_);
  if (observed_.empty()) return;
  Window idle = WatchIdle(trial_, observers_, {}, kLengthOfIdleControl);
  for (const auto& [name, window] : observed_) {
    const auto& [observer, effects] = *window.effects.begin();
    Effects noise;
    for (const Effect& effect : effects) {
      if (!effect.is_own && IsIn(effect.topic, idle.effects[observer], &Effect::topic))
        noise.push_back(effect);
    }
    TakeAsNoise(trial_, observer, noise);
    if (!noise.empty() && !runs_again) {
      throw Undecided{Cause::kEnvironment, "with no call too, the service " + InWords(noise[0]),
                      remedy::kStopOtherClients, /*may_pass=*/true};
    }
    const std::string label = Joined({"in $" + name + ",", observer}, " ");
    if (effects.empty()) failure.Saying(label + " saw nothing");
    for (const std::string& line : SeenAsLines(label, effects)) failure.Saying(line);
  }
}

}  // namespace gtest_mr::internal::explore
