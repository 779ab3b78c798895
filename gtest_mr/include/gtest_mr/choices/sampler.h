#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "gtest_mr/choices/domain.h"
#include "gtest_mr/choices/random.h"

namespace gtest_mr::internal {

// Draws fresh values for one case, leaning to boundaries, small values, and values equal or near
// to earlier ones. Each case has a mood of its own that sets how strongly, so that cases in which
// everything repeats, or nothing does, are both common.
class Sampler {
 public:
  void Restart(std::uint64_t seed);

  std::uint64_t Sample(const Domain& domain);

  // The items of one list. It may write kSlack values past them, which saves a loop.
  static constexpr std::size_t kSlack = 7;
  void SampleMany(const Domain& domain, std::uint64_t* values, std::size_t count);

  // `nesting` is the number of lists around this one.
  std::uint64_t SampleSize(const Domain& domain, std::uint32_t nesting);

  // Lets later choices repeat a value that came from elsewhere.
  void Remember(const Domain& domain, std::uint64_t value);

  bool WantsRepeat() { return (random_.Next() & 0xFF) < mood_.repeat; }

  Random& random() { return random_; }

 private:
  // Rising thresholds out of 256; a roll above them all draws uniformly.
  struct Mood {
    std::uint8_t repeat, near, boundary, tiny, scaled;
  };

  // The latest values of one kind.
  class Recent {
   public:
    bool empty() const { return count_ == 0; }
    void Clear() { count_ = 0; }
    void Add(std::uint64_t value) { values_[count_++ % kCapacity] = value; }
    std::uint64_t Any(Random& random) const { return Picked(random.Next()); }
    std::uint64_t Picked(std::uint64_t bits) const {
      return values_[(bits & 0xFF) * (count_ < kCapacity ? count_ : kCapacity) >> 8];
    }

   private:
    static constexpr std::size_t kCapacity = 16;
    std::array<std::uint64_t, kCapacity> values_{};
    std::size_t count_ = 0;
  };

  std::uint64_t SampleOther(const Domain& domain);
  std::uint64_t SampleInteger(const Domain& domain);
  std::uint64_t SampleFloat(const Domain& domain);
  std::uint64_t SampleOption(const Domain& domain);
  std::uint64_t SampleCharacter(const Domain& domain);
  void SampleCharacters(const Domain& domain, std::uint64_t* values, std::size_t count);
  void SampleNarrow(const Domain& domain, std::uint64_t* values, std::size_t count);

  Random random_;
  Mood mood_{};
  Recent integers_;
  Recent floats_;
  Recent options_;
};

}  // namespace gtest_mr::internal
