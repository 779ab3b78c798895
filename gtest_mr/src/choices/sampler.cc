#include "gtest_mr/choices/sampler.h"

#include <algorithm>
#include <bit>

namespace gtest_mr::internal {
namespace {

constexpr std::uint64_t kTiny = 8;
constexpr std::uint64_t kNarrow = 256;

// A branch on a random roll is mispredicted, which costs more than working out a few
// alternatives. So the functions here that run for each value pick from tables.

constexpr auto kPowersOfTen = [] {
  std::array<std::uint64_t, 20> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

// In [0, bound), from the low 8 of some random bits.
std::uint64_t Pick(std::uint64_t bits, std::uint64_t bound) { return (bits & 0xFF) * bound >> 8; }

std::uint64_t NegatedIf(bool negate, std::uint64_t number) {
  const std::uint64_t mask = 0 - static_cast<std::uint64_t>(negate);
  return (number ^ mask) - mask;
}

std::uint64_t BitsOf(const Domain& domain) {
  return static_cast<std::uint64_t>(std::bit_width(domain.Width() | 1));
}

// Edges of the range, and the places where arithmetic and formats change their ways.
std::uint64_t Boundary(const Domain& domain, std::uint64_t simplest, std::uint64_t bits) {
  static constexpr std::array<std::uint8_t, 16> kOdds = {0, 0, 0, 1, 1, 1, 2, 3,
                                                         4, 4, 5, 5, 6, 7, 7, 7};
  const std::uint64_t step = Pick(bits >> 8, 3) - 1;
  const bool negative = (bits >> 4 & domain.traits & Domain::kSigned) != 0;
  const std::uint64_t exponent = Pick(bits >> 16, BitsOf(domain));
  const std::array<std::uint64_t, 8> edges = {
      domain.low,
      domain.high,
      domain.low + 1,
      domain.high - 1,
      simplest,
      simplest + step,
      NegatedIf(negative, kPowersOfTen[(exponent * 77 + 77) >> 8]) + step,  // log10(2) is 77/256
      NegatedIf(negative, std::uint64_t{1} << exponent) + step};
  return edges[kOdds[bits % kOdds.size()]];
}

std::uint64_t SimplestInteger(const Domain& domain) {
  if (!domain.Has(Domain::kSigned) || static_cast<std::int64_t>(domain.low) > 0) return domain.low;
  return static_cast<std::int64_t>(domain.high) < 0 ? domain.high : 0;
}

// At `distance` from the simplest value, on a side where the range has room.
std::uint64_t AwayFromSimplest(const Domain& domain, std::uint64_t distance, bool downwards) {
  const std::uint64_t simplest = SimplestInteger(domain);
  if (simplest == domain.high) return simplest - distance;
  return simplest + (simplest == domain.low ? distance : NegatedIf(downwards, distance));
}

[[gnu::noinline]] std::uint64_t LogUniform(const Domain& domain, Random& random) {
  const std::uint64_t low = ToBits(static_cast<double>(domain.low));
  const std::uint64_t high = ToBits(static_cast<double>(domain.high) + 1);
  const auto number = static_cast<Int128>(ToFloat(low + random.UpTo(high - low)));
  return static_cast<std::uint64_t>(std::clamp<Int128>(number, domain.low, domain.high));
}

// Takes eight digits from each random number, and so writes into the slack after the values.
template <typename FromDigit>
void FillFromDigits(std::uint64_t* values, std::size_t count, std::uint64_t base, Random& random,
                    const FromDigit& from_digit) {
  for (const std::uint64_t* const end = values + count; values < end;) {
    Uint128 product = random.Next();
    for (std::size_t i = 0; i <= Sampler::kSlack; ++i) {
      product = Uint128{static_cast<std::uint64_t>(product)} * base;
      *values++ = from_digit(static_cast<std::uint64_t>(product >> 64));
    }
  }
}

}  // namespace

void Sampler::Restart(std::uint64_t seed) {
  static constexpr Mood kPlain = {0, 0, 8, 8, 24};
  static constexpr Mood kMixed = {24, 44, 76, 96, 140};
  static constexpr Mood kRepeating = {110, 160, 170, 180, 200};
  static constexpr Mood kEdgy = {20, 40, 190, 200, 220};
  static constexpr Mood kSmall = {20, 40, 50, 190, 250};
  static constexpr std::array<Mood, 8> kMoods = {kPlain, kPlain,     kPlain, kMixed,
                                                 kMixed, kRepeating, kEdgy,  kSmall};
  random_ = Random(seed);
  mood_ = kMoods[random_.Below(kMoods.size())];
  integers_.Clear();
  floats_.Clear();
  options_.Clear();
}

std::uint64_t Sampler::Sample(const Domain& domain) {
  return domain.kind == Kind::kInteger ? SampleInteger(domain) : SampleOther(domain);
}

[[gnu::noinline]] std::uint64_t Sampler::SampleOther(const Domain& domain) {
  switch (domain.kind) {
    case Kind::kFloat:
      return SampleFloat(domain);
    case Kind::kSize:
      return SampleSize(domain, 0);
    case Kind::kOpaque:
      return random_.Next();
    default:
      return domain.Has(Domain::kPlainFirst) ? SampleCharacter(domain) : SampleOption(domain);
  }
}

void Sampler::Remember(const Domain& domain, std::uint64_t value) {
  if (domain.kind == Kind::kInteger) integers_.Add(value);
  if (domain.kind == Kind::kFloat) floats_.Add(value);
}

std::uint64_t Sampler::SampleInteger(const Domain& domain) {
  const std::uint64_t bits = random_.Next();
  const std::uint64_t fraction = random_.Next();
  const std::uint64_t uniform = domain.Has(Domain::kLogarithmic)
                                    ? LogUniform(domain, random_)
                                    : domain.low + Random::Scale(fraction, domain.Width());
  const std::uint64_t roll = bits & 0xFF;
  const bool downwards = (bits >> 16 & 1) != 0;
  const std::uint64_t tiny = (bits >> 18) % kTiny;
  std::uint64_t value = 0;
  if (roll >= mood_.scaled) {
    integers_.Add(uniform);
    return uniform;
  }
  if (roll < mood_.near) {
    const std::uint64_t step =
        (1 + tiny * (bits >> 17 & 1)) * static_cast<std::uint64_t>(roll >= mood_.repeat);
    value =
        (integers_.empty() ? uniform : integers_.Picked(bits >> 8)) + NegatedIf(downwards, step);
  } else if (roll < mood_.boundary) {
    value = Boundary(domain, SimplestInteger(domain), bits >> 32);
  } else {
    const std::uint64_t scaled =
        Random::Scale(fraction, domain.Width() >> Pick(bits >> 24, BitsOf(domain)));
    value =
        AwayFromSimplest(domain, std::array{tiny, scaled}[roll < mood_.tiny ? 0 : 1], downwards);
  }
  value = std::array{value, uniform}[value - domain.low > domain.Width() ? 1 : 0];
  integers_.Add(value);
  return value;
}

// An option repeats only one from a domain of the same size, so all stay equally likely.
std::uint64_t Sampler::SampleOption(const Domain& domain) {
  const std::uint64_t width = domain.Width();
  std::uint64_t value = random_.UpTo(width);
  if (!options_.empty() && WantsRepeat()) {
    const std::uint64_t earlier = options_.Any(random_);
    if (earlier >> 32 == width) value = earlier & 0xFFFFFFFF;
  }
  if (width > 0 && width >> 32 == 0) options_.Add(width << 32 | value);
  return domain.low + value;
}

std::uint64_t Sampler::SampleSize(const Domain& domain, std::uint32_t nesting) {
  const std::uint64_t width = domain.Width();
  const std::uint64_t bits = random_.Next();
  // Long lists are rarer inside lists, where their costs multiply.
  const std::uint64_t roll = bits & ((std::uint64_t{64} << std::min(2 * nesting, 8U)) - 1);
  const std::array<std::uint64_t, 3> most = {std::min(width, nesting < 2 ? kTiny : kTiny / 2),
                                             width >> Pick(bits >> 16, BitsOf(domain)), width};
  const std::size_t spread = (roll < 34 ? 1U : 0U) + (roll < 14 ? 1U : 0U);
  return domain.low + std::array{Random::Scale(bits, most[spread]), width}[roll < 2 ? 1 : 0];
}

void Sampler::SampleMany(const Domain& domain, std::uint64_t* values, std::size_t count) {
  if (count == 0) return;
  const bool is_float = domain.kind == Kind::kFloat;
  if (domain.Has(Domain::kPlainFirst)) {
    SampleCharacters(domain, values, count);
  } else if (!is_float && domain.Width() < kNarrow && !domain.Has(Domain::kLogarithmic)) {
    SampleNarrow(domain, values, count);
  } else if (domain.kind == Kind::kInteger) {
    const Domain same = domain;  // a copy cannot alias the values
    std::generate_n(values, count, [&] { return SampleInteger(same); });
  } else {
    std::generate_n(values, count, [&] { return Sample(domain); });
  }
  if (domain.kind != Kind::kInteger && !is_float) return;
  const std::uint64_t order = random_.Below(32);
  if (order > 1) return;
  std::sort(values, values + count, [&](std::uint64_t left, std::uint64_t right) {
    return is_float ? ToOrdinal(left) < ToOrdinal(right) : left - domain.low < right - domain.low;
  });
  if (order == 1) std::reverse(values, values + count);
}

// Text and bytes get one texture for the whole list: noise, a few symbols, or runs.
void Sampler::SampleNarrow(const Domain& domain, std::uint64_t* values, std::size_t count) {
  const std::uint64_t texture = random_.Below(16);
  const bool is_number = domain.kind == Kind::kInteger;
  const std::uint64_t low = domain.low;
  const std::uint64_t choices = domain.Width() + 1;
  Random random(random_.Next());  // a local one stays in a register
  if (texture < 12) {
    FillFromDigits(values, count, choices, random,
                   [=](std::uint64_t digit) { return low + digit; });
    if (is_number && texture < 5) values[random.Below(count)] = Sample(domain);
  } else if (texture < 15) {
    std::array<std::uint64_t, kSlack + 1> palette{};
    FillFromDigits(palette.data(), 1, choices, random,
                   [=](std::uint64_t digit) { return low + digit; });
    if (is_number) palette[0] = Sample(domain);
    const std::uint64_t used = 2 + random.Below(3);
    FillFromDigits(values, count, used, random,
                   [&](std::uint64_t digit) { return palette[digit]; });
  } else {
    for (std::size_t done = 0; done < count;) {
      const std::size_t run = 1 + random.ScaledUpTo(count - done - 1);
      std::fill_n(values + done, run, is_number ? Sample(domain) : low + random.Below(choices));
      done += run;
    }
  }
  if (is_number) integers_.Add(values[random.Below(count)]);
}

}  // namespace gtest_mr::internal
