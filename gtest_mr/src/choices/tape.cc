#include "gtest_mr/choices/tape.h"

#include <algorithm>

namespace gtest_mr::internal {
namespace {

constexpr std::uint64_t kLeastChoicesInARecursion = 8;
constexpr std::uint64_t kMostChoicesInARecursion = 400;

// Low odds give bushy trees, and high odds deep ones.
constexpr std::array<std::uint64_t, 6> kLeafOdds = {2, 2, 3, 3, 6, 100};

}  // namespace

void Tape::Start(Source source, bool traced) {
  source_ = source;
  traced_ = traced;
  misfit_ = redrawing_ = false;
  depth_ = open_lists_ = recursion_depth_ = 0;
  cursor_ = finished_count_ = 0;
  values_.clear();
  trace_.clear();
  input_end_ = {};
}

void Tape::StartRandom(std::uint64_t seed, bool traced) {
  Start(Source::kRandom, traced);
  sampler_.Restart(seed);
}

void Tape::StartReplay(std::span<const std::uint64_t> values) {
  Start(Source::kReplay, /*traced=*/true);
  replayed_ = values;
}

void Tape::StartScript(const Trace& script) {
  Start(Source::kScript, /*traced=*/true);
  script_ = script;
}

void Tape::StartMutation(const Trace& script, std::uint64_t seed) {
  Start(Source::kMutation, /*traced=*/true);
  script_ = script;
  sampler_.Restart(seed);
}

// Out of line, as is all that a plain random case does not need: that keeps its path short.
[[gnu::noinline]] void Tape::AddNode(const Domain& domain, std::uint64_t value) {
  trace_.push_back({domain, value, depth_});
}

std::uint64_t Tape::Record(const Domain& domain, std::uint64_t value) {
  values_.push_back(value);
  if (traced_) AddNode(domain, value);
  return value;
}

std::uint64_t Tape::Choose(const Domain& domain) {
  const bool is_plain = source_ == Source::kRandom && !traced_ && domain.kind == Kind::kInteger;
  if (!is_plain || values_.size() == values_.capacity()) return ChooseInGeneral(domain);
  // The room is there, so this needs no more than a store.
  std::uint64_t& value = values_.emplace_back();
  return value = sampler_.Sample(domain);
}

[[gnu::noinline]] std::uint64_t Tape::ChooseInGeneral(const Domain& domain) {
  std::uint64_t value = 0;
  if (source_ == Source::kRandom || !Dictate(domain, value)) {
    value = domain.kind == Kind::kSize ? sampler_.SampleSize(domain, open_lists_ - 1)
                                       : sampler_.Sample(domain);
  }
  return Record(domain, value);
}

std::uint64_t Tape::Choose(const Domain& domain, std::uint64_t proposal) {
  std::uint64_t value = 0;
  return Record(domain, source_ != Source::kRandom && Dictate(domain, value) ? value : proposal);
}

const std::uint64_t* Tape::ChooseMany(const Domain& domain, std::size_t count) {
  const std::size_t first = values_.size();
  if (source_ != Source::kRandom) {
    for (std::size_t i = 0; i < count; ++i) Choose(domain);
    return values_.data() + first;
  }
  values_.resize(first + count + Sampler::kSlack);
  std::uint64_t* const values = values_.data() + first;
  sampler_.SampleMany(domain, values, count);
  values_.resize(first + count);
  for (std::size_t i = 0; traced_ && i < count; ++i) trace_.push_back({domain, values[i], depth_});
  return values;
}

[[gnu::noinline]] bool Tape::Dictate(const Domain& domain, std::uint64_t& value) {
  if (source_ == Source::kEcho) {
    if (cursor_ >= echo_end_) return false;
    value = values_[cursor_++];
    // Now and then the copy differs a little from its original, and its seeds always do.
    return domain.Contains(value) && domain.kind != Kind::kOpaque &&
           (domain.kind == Kind::kSize || !random().OneIn(32));
  }
  if (source_ != Source::kReplay) return DictateFromScript(domain, value);
  value = cursor_ < replayed_.size() ? replayed_[cursor_++] : domain.Simplest();
  if (!domain.Contains(value)) {
    misfit_ = true;
    value = domain.Simplest();
  }
  return true;
}

bool Tape::DictateFromScript(const Domain& domain, std::uint64_t& value) {
  const Node* const node = NextScripted();
  SkipScriptBelow(depth_);
  if (node != nullptr && node->kind() == domain.kind) {
    value = domain.Contains(node->value) ? node->value : domain.Nearest(node->value);
    if (source_ != Source::kMutation) return true;
    // An edit may have copied a seed, but the seeds of a case stand for independent streams.
    if (domain.kind == Kind::kOpaque) return std::ranges::count(values_, value) == 0;
    sampler_.Remember(domain, value);
    return true;
  }
  if (source_ == Source::kMutation) return false;
  misfit_ = misfit_ || domain.kind == Kind::kOpaque;
  value = domain.Simplest();
  return true;
}

[[gnu::noinline]] const Node* Tape::NextScripted() {
  if (redrawing_) {
    redrawing_ = false;
    return nullptr;
  }
  if (cursor_ == script_.size() || script_[cursor_].depth != depth_) return nullptr;
  return &script_[cursor_++];
}

void Tape::SkipScriptBelow(std::uint32_t depth) {
  while (cursor_ < script_.size() && script_[cursor_].depth > depth) ++cursor_;
}

[[gnu::noinline]] bool Tape::StartEcho(std::uint64_t label) {
  if (!sampler_.WantsRepeat()) return false;
  const Finished& earlier = finished_[random().Below(std::min(finished_count_, finished_.size()))];
  if (earlier.label != label || earlier.end > values_.size()) return false;
  // Copies of copies would multiply a recursive value far beyond its budget.
  if (recursion_depth_ != 0 && values_.size() + earlier.end - earlier.begin > branch_limit_) {
    return false;
  }
  source_ = Source::kEcho;
  cursor_ = earlier.begin;
  echo_end_ = earlier.end;
  return true;
}

void Tape::Open(Group& group) {
  group.start_ = mark();
  if (source_ == Source::kRandom) {
    group.echoes_ = finished_count_ > 0 && StartEcho(group.label_);
  } else if (source_ == Source::kScript || source_ == Source::kMutation) {
    NextScripted();
  }
  if (traced_) AddNode({0, 0, group.kind_}, group.label_);
  ++depth_;
  if (group.kind_ == Kind::kList) ++open_lists_;
}

void Tape::Close(const Group& group) {
  if (depth_-- == recursion_depth_) recursion_depth_ = 0;
  if (group.kind_ == Kind::kList) --open_lists_;
  if (group.echoes_) source_ = Source::kRandom;
  if (source_ == Source::kRandom) {
    finished_[finished_count_++ % finished_.size()] = {group.label_, group.start_.values,
                                                       values_.size()};
  } else if (source_ == Source::kScript || source_ == Source::kMutation) {
    redrawing_ = false;
    SkipScriptBelow(depth_);
  }
}

void Tape::Truncate(const Mark& mark) {
  values_.resize(mark.values);
  trace_.resize(mark.nodes);
}

bool Tape::Retract(const Mark& mark) {
  Truncate(mark);
  if (source_ == Source::kReplay || source_ == Source::kScript) return false;
  if (source_ == Source::kEcho) source_ = Source::kRandom;
  redrawing_ = source_ == Source::kMutation;
  // In the mood that gave the unwanted value, a wanted one may be out of reach.
  sampler_.Restart(random().Next());
  return true;
}

void Tape::EndInput() {
  input_end_ = mark();
  cursor_after_input_ = cursor_;
}

void Tape::RestartDraws() {
  Truncate(input_end_);
  cursor_ = cursor_after_input_;
}

void Tape::AdoptDraws(std::span<const std::uint64_t> values, std::span<const Node> drawn,
                      bool misfit) {
  Truncate(input_end_);
  values_.assign(values.begin(), values.end());
  trace_.insert(trace_.end(), drawn.begin(), drawn.end());
  misfit_ = misfit_ || misfit;
}

std::uint64_t Tape::InputHash() const {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < input_end_.values; ++i) hash = Mix(hash, values_[i]);
  return hash;
}

bool Tape::MayBranch() {
  if (recursion_depth_ != 0) return values_.size() < branch_limit_ && !random().OneIn(leaf_odds_);
  recursion_depth_ = depth_;
  branch_limit_ =
      values_.size() + kLeastChoicesInARecursion + random().ScaledUpTo(kMostChoicesInARecursion);
  leaf_odds_ = kLeafOdds[random().Below(kLeafOdds.size())];
  return !random().OneIn(8);
}

Group::Group(Tape& tape, Kind kind, std::uint64_t label) : tape_(tape), kind_(kind), label_(label) {
  tape_.Open(*this);
}

Group::~Group() { tape_.Close(*this); }

void Group::SetSize(std::size_t size) {
  tape_.values_[start_.values] = size;
  if (tape_.traced_) tape_.trace_[start_.nodes + 1].value = size;
}

std::uint64_t Choose(Tape& tape, const Domain& domain) { return tape.Choose(domain); }

const std::uint64_t* ChooseMany(Tape& tape, const Domain& domain, std::size_t count) {
  return tape.ChooseMany(domain, count);
}

Mark MarkOf(const Tape& tape) { return tape.mark(); }

bool Retract(Tape& tape, const Mark& mark) { return tape.Retract(mark); }

}  // namespace gtest_mr::internal
