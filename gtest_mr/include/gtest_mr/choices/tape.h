#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gtest_mr/choices/draws.h"
#include "gtest_mr/choices/sampler.h"
#include "gtest_mr/choices/trace.h"

namespace gtest_mr::internal {

// How a case with fresh values starts: at random, or as a mutation of a script.
struct CaseStart {
  std::uint64_t seed = 0;
  std::span<const Node> script;  // empty for a random case
};

// Supplies the choices of one case and records them. Values are always recorded; the trace, which
// costs more, always but in an untraced random case. What a Start function is given must outlive
// the case.
class Tape {
 public:
  void StartRandom(std::uint64_t seed, bool traced);

  // Gives these values, then the simplest ones.
  void StartReplay(std::span<const std::uint64_t> values);

  // Follows the script group by group, so that an edit in one group leaves the others as they
  // were. Where the script has nothing that fits, it gives the simplest values.
  void StartScript(const Trace& script);

  // The same, but with fresh values where the script has nothing that fits.
  void StartMutation(const Trace& script, std::uint64_t seed);

  std::uint64_t Choose(const Domain& domain);
  const std::uint64_t* ChooseMany(const Domain& domain, std::size_t count);

  // For a generator with a distribution of its own: `proposal` is used if the value is fresh.
  std::uint64_t Choose(const Domain& domain, std::uint64_t proposal);
  Random& random() { return sampler_.random(); }

  Mark mark() const { return {values_.size(), trace_.size()}; }
  bool Retract(const Mark& mark);

  // What follows is drawn by the test body.
  void EndInput();

  // Goes back to the end of the input.
  void RestartDraws();

  // Takes over the case as another process finished it: all its values, and its draws' nodes.
  void AdoptDraws(std::span<const std::uint64_t> values, std::span<const Node> drawn, bool misfit);

  const std::vector<std::uint64_t>& values() const { return values_; }
  const Trace& trace() const { return trace_; }
  const Mark& input_end() const { return input_end_; }
  bool has_draws() const { return values_.size() > input_end_.values; }
  std::uint64_t InputHash() const;

  // A replayed value was outside its domain, or a script lost an opaque value.
  bool misfit() const { return misfit_; }

  // Whether a recursive value should branch here. The outermost Group that asks sets a budget for
  // everything inside it, which bounds the breadth.
  bool MayBranch();

 private:
  friend class Group;

  enum class Source : std::uint8_t { kRandom, kEcho, kReplay, kScript, kMutation };

  // A finished group, which a later one with the same label may repeat.
  struct Finished {
    std::uint64_t label = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  void Start(Source source, bool traced);
  void Open(Group& group);
  void Close(const Group& group);
  void Truncate(const Mark& mark);
  bool StartEcho(std::uint64_t label);
  const Node* NextScripted();
  void SkipScriptBelow(std::uint32_t depth);

  // False if the value is to be fresh.
  bool Dictate(const Domain& domain, std::uint64_t& value);
  bool DictateFromScript(const Domain& domain, std::uint64_t& value);
  std::uint64_t ChooseInGeneral(const Domain& domain);
  void AddNode(const Domain& domain, std::uint64_t value);
  std::uint64_t Record(const Domain& domain, std::uint64_t value);

  Source source_ = Source::kRandom;
  bool traced_ = false;
  bool misfit_ = false;
  bool redrawing_ = false;
  std::uint32_t depth_ = 0;
  std::uint32_t open_lists_ = 0;
  std::size_t cursor_ = 0;
  std::size_t cursor_after_input_ = 0;
  std::size_t echo_end_ = 0;
  std::uint32_t recursion_depth_ = 0;  // depth_ in the outermost recursive value, or 0
  std::size_t branch_limit_ = 0;
  std::uint64_t leaf_odds_ = 0;
  std::span<const std::uint64_t> replayed_;
  std::span<const Node> script_;
  Sampler sampler_;
  std::array<Finished, 8> finished_{};
  std::size_t finished_count_ = 0;
  std::vector<std::uint64_t> values_;
  Trace trace_;
  Mark input_end_;
};

}  // namespace gtest_mr::internal
