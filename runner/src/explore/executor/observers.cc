#include "explore/executor/observers.h"

#include <thread>

#include "observers/seen.h"

namespace gtest_mr::internal::explore {
namespace {

using observers::Span;

constexpr Span kShortestIdle{0.2};
constexpr Span kLongestIdle{1};
constexpr Span kLongestNap{0.05};

observers::Instant SteadyNow() { return std::chrono::steady_clock::now(); }

}  // namespace

Observers::Observers(const Settings& settings, Turnstile& turnstile,
                     const std::atomic<bool>& interrupted)
    : settings_(settings), turnstile_(turnstile), interrupted_(interrupted) {
  for (const Observer& observer : settings.observers)
    watchers_.push_back(std::make_unique<observers::Watcher>(observer));
}

Words Observers::Names() const {
  Words names;
  for (const auto& watcher : watchers_) names.push_back(watcher->name());
  return names;
}

observers::Watcher& Observers::Named(const std::string& name) const {
  const auto* const found = FindBy(watchers_, name, &observers::Watcher::name);
  if (found == nullptr)
    throw Undecided{
        Cause::kEnvironment, "it needs the observer " + name, {remedy::kCheckObserver, name}};
  return **found;
}

void Observers::Prepare() {
  if (watchers_.empty() || is_prepared_) return;
  std::vector<observers::Watcher*> all(watchers_.size());
  std::ranges::transform(watchers_, all.begin(), [](const auto& each) { return each.get(); });
  LearnIdleNoise(all, std::clamp(Span(settings_.settle_seconds), kShortestIdle, kLongestIdle));
  is_prepared_ = true;
}

void Observers::Sleep(Span duration) const {
  const auto end = SteadyNow() + duration;
  for (Span left = duration; left > Span() && !interrupted_; left = end - SteadyNow())
    std::this_thread::sleep_for(std::min(left, kLongestNap));
}

std::optional<Undecided> Observers::Attempting(const std::function<void()>& look) {
  std::string loss = Loss();
  try {
    // Each further try could cost a whole time-out.
    if (loss.empty()) look();
  } catch (const Error& error) {
    const std::lock_guard lock(mutex_);
    loss = loss_ = error.what();
  }
  // A wait that was cut short shows nothing.
  if (loss.empty() && interrupted_) loss = "the run was interrupted";
  return loss.empty() ? std::nullopt : std::optional(Undecided{Cause::kEnvironment, loss});
}

Window Observers::Watch(const Words& names, const std::function<void(Window&)>& deed) {
  const ScopeEnd alone = turnstile_.Alone();
  const auto let_show = [&](observers::Instant cause) {
    for (const std::string& name : names) Sleep(Named(name).Grace() - (SteadyNow() - cause));
  };

  let_show(turnstile_.last_passed());
  Window window;
  if (const std::optional<Undecided> obstacle = Attempting([&] {
        Prepare();
        for (const std::string& name : names) window.marks[name] = Named(name).Look();
      }))
    throw Undecided(*obstacle);
  deed(window);
  if (window.ended == observers::Instant()) window.ended = SteadyNow();
  let_show(window.ended);
  for (const std::string& name : names) Extend(window, name);
  return window;
}

bool Observers::Await(Window& window, const std::string& name, Span longest,
                      const std::function<bool(const Effects&)>& is_enough) {
  bool has_come = false;
  if (std::optional<Undecided> obstacle = Attempting([&] {
        has_come = Named(name).Await(
            window.marks.at(name), window.keys, window.ended, longest,
            [&](const Effects& effects) { return interrupted_ || is_enough(effects); },
            [&](Span duration) { Sleep(duration); });
      }))
    window.obstacle = std::move(obstacle);
  return has_come;
}

void Observers::Extend(Window& window, const std::string& name) {
  Effects& effects = window.effects[name];
  if (std::optional<Undecided> obstacle =
          Attempting([&] { effects = Named(name).Since(window.marks.at(name), window.keys); }))
    window.obstacle = std::move(obstacle);
  if (!effects.empty() && !window.replies.empty())
    With(name, [](Experience& known) { known.has_seen = true; });
}

Words Observers::LinesOf(const Window& window) const {
  const bool broke = std::ranges::any_of(window.replies, &Record::broke);
  Words lines;
  for (auto [name, effects] : window.effects) {
    const bool has_cause = IsIn(Effect::Kind::kException, effects, &Effect::kind);
    std::erase_if(effects, [&](const Effect& effect) {
      return effect.kind == Effect::Kind::kSeries
                 ? IsAmong(effect.part, "histogram summary")
                 : effect.kind == Effect::Kind::kLine && (has_cause || !broke);
    });
    std::ranges::move(SeenAsLines(name, effects), std::back_inserter(lines));
  }
  return lines;
}

void Observers::NoteHaste(const std::string& relation) {
  const std::lock_guard lock(mutex_);
  hasty_.insert(relation);
}

bool Observers::WasHasty(const std::string& relation) const {
  const std::lock_guard lock(mutex_);
  return hasty_.contains(relation);
}

std::string Observers::Loss() const {
  const std::lock_guard lock(mutex_);
  return loss_;
}

Words Observers::Warnings() const {
  const std::lock_guard lock(mutex_);
  Words warnings;
  for (const auto& watcher : watchers_) {
    const std::string start = "the observer " + watcher->name();
    for (const std::string& gap : watcher->Gaps()) warnings.push_back(Joined({start, gap}, ": "));
    const auto known = experience_.find(watcher->name());
    if (known != experience_.end() && known->second.waits_in_vain > 0 && !known->second.has_seen)
      warnings.push_back(start + " saw no effect of any call; check what it watches");
  }
  return warnings;
}

}  // namespace gtest_mr::internal::explore
