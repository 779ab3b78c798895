// A T made of generated parts: the fields of an aggregate, or the arguments of a constructor.
// Each field needs a generator, of a type whose every value it can hold.
//
//   struct Point { double x, y; };
//   mr::StructOf<Point>(mr::Finite<double>(), mr::InRange(0.0, 1.0))
#pragma once

#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include "gtest_mr/gen/gen.h"
#include "gtest_mr/structures/struct_parts.h"
#include "gtest_mr/values/label.h"

namespace gtest_mr {
namespace internal {

// T{parts...}. Only braces make every compiler draw from left to right.
template <typename T, typename... Parts>
Gen<T> RecordGen(const Gen<Parts>&... parts) {
  const std::uint64_t label = Label("Record").With({parts.handle().label()...});
  return MakeGen<T>(label, [label, parts...](Tape& tape) {
    const Group group(tape, Kind::kRecord, label);
    return T{Generate(parts, tape)...};
  });
}

}  // namespace internal

template <typename T, typename... Parts>
Gen<T> StructOf(const Gen<Parts>&... parts) {
  if constexpr (!internal::MadeWithBraces<T, Parts...> && !std::is_constructible_v<T, Parts...>) {
    static_assert(sizeof(T) == 0,
                  "gtest_mr: StructOf<T> cannot make a T of these values: write one generator "
                  "for each field or constructor argument, in order and of its type");
  } else if constexpr (internal::LeavesFieldsOut<T, Parts...>()) {
    static_assert(sizeof(T) == 0,
                  "gtest_mr: StructOf<T> has too few generators, so a field would never vary: "
                  "write one for each field, and mr::Just(value) for one that is to stay fixed");
  } else if constexpr (internal::kNarrowsAPart<T, Parts...>) {
    static_assert(sizeof(T) == 0,
                  "gtest_mr: StructOf<T> would narrow a generator's values: generate the type of "
                  "the field or argument, as in mr::InRange<std::size_t>(0, 9)");
  } else if constexpr (internal::MadeWithBraces<T, Parts...>) {
    return internal::RecordGen<T>(parts...);
  } else {
    // Braces would prefer a constructor from an initializer list.
    return internal::RecordGen<std::tuple<Parts...>>(parts...).Map(
        [](std::tuple<Parts...>&& drawn) { return std::make_from_tuple<T>(std::move(drawn)); });
  }
}

}  // namespace gtest_mr
