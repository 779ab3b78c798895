#include "explore/domain/conclusion.h"

#include <array>

#include "explore/domain/values.h"

namespace gtest_mr::internal::explore {

const char* NameOf(Source source) {
  constexpr std::array kNames = {"structure", "prose", "name", "experiment", "user"};
  return kNames.at(static_cast<std::size_t>(source));
}

const Conclusion* Conclusions::Find(const Trait& trait) const {
  return FindBy(conclusions_, &trait, &Conclusion::trait);
}

void Conclusions::Conclude(const Trait& trait, Source source, std::string quote) {
  if (!Is(trait)) conclusions_.push_back({&trait, source, std::move(quote)});
}

void Conclusions::ConcludeIf(bool holds, const Trait& trait, Source source) {
  if (holds) Conclude(trait, source);
}

void Conclusions::Adopt(const Conclusions& others) {
  for (const auto& [trait, source, quote] : others.conclusions_) Conclude(*trait, source, quote);
}

}  // namespace gtest_mr::internal::explore
