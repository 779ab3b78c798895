// What StructOf checks at compile time: that its parts fill a T, and that none loses its value.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "gtest_mr/print/shapes.h"

namespace gtest_mr::internal {

template <typename From, typename To>
constexpr bool NarrowsNumber() {
  if constexpr (std::is_arithmetic_v<From> && std::is_arithmetic_v<To>) {
    using Source = std::numeric_limits<From>;
    using Target = std::numeric_limits<To>;
    return Target::digits < Source::digits || (Source::is_signed && !Target::is_signed) ||
           (!Source::is_integer && Target::is_integer);
  } else {
    return false;
  }
}

// Whether To lacks some value of From. Unlike the language's rule, it lets an int be a double, and
// it looks into the standard types that convert their contents in silence.
template <typename From, typename To>
inline constexpr bool kNarrows = NarrowsNumber<From, To>();
template <typename From, typename To>
inline constexpr bool kNarrows<From, std::optional<To>> = kNarrows<From, To>;
template <typename From, typename To>
inline constexpr bool kNarrows<std::optional<From>, std::optional<To>> = kNarrows<From, To>;
template <typename... Froms, typename... Tos>
  requires(sizeof...(Froms) == sizeof...(Tos))
inline constexpr bool kNarrows<std::tuple<Froms...>, std::tuple<Tos...>> =
    (kNarrows<Froms, Tos> || ...);
template <typename A, typename B, typename ToA, typename ToB>
inline constexpr bool kNarrows<std::pair<A, B>, std::pair<ToA, ToB>> =
    kNarrows<A, ToA> || kNarrows<B, ToB>;

// Stands in for a From, and converts only to the types that narrow it, or only to the others.
// It never becomes the `Whole`, which would be copied with no constructor's parameter seen.
template <typename From, bool kLossy, typename Whole = void>
struct StandIn {
  template <typename To>
    requires(kNarrows<From, std::remove_cv_t<To>> == kLossy && std::is_convertible_v<From, To> &&
             !(std::is_class_v<To> && std::is_same_v<std::remove_cv_t<To>, Whole>))
  operator To() const {  // NOLINT(google-explicit-constructor)
    __builtin_unreachable();
  }
};

// Binds only to a const reference that narrows a From, which Clang's braces let through.
template <typename From>
struct LossyReference {
  template <typename To>
    requires(std::is_const_v<To> && kNarrows<From, std::remove_cv_t<To>>)
  operator To&() const {  // NOLINT(google-explicit-constructor)
    __builtin_unreachable();
  }
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"

template <typename T, typename... Parts>
concept TakesInBraces = requires { T{std::declval<Parts>()...}; };

template <typename T, typename... Parts>
concept TakesMoreInBraces = requires {
  T{std::declval<Parts>()..., {}};
} || TakesInBraces<T, Parts..., AnyField> || TakesInBraces<T, Parts..., AnyReference>;

#pragma GCC diagnostic pop

// Braces, unlike parentheses, spread the parts over arrays and nested aggregates.
template <typename T, typename... Parts>
concept MadeWithBraces = std::is_aggregate_v<T> && TakesInBraces<T, Parts...>;

template <typename Part>
using Widening = std::conditional_t<std::is_arithmetic_v<Part>, StandIn<Part, false>, Part>;

template <typename T, typename... Parts>
constexpr bool LeavesFieldsOut() {
  if constexpr (sizeof...(Parts) == 0) {
    return !std::is_empty_v<T>;
  } else if constexpr (MadeWithBraces<T, Parts...>) {
    return TakesMoreInBraces<T, Parts...>;
  } else if constexpr (std::is_aggregate_v<T>) {
    return TakesMoreInBraces<T, Widening<Parts>...> ||
           std::is_constructible_v<T, Parts..., AnyField>;
  } else {
    return false;
  }
}

template <typename T, typename... Parts>
struct NarrowingOf {
  template <std::size_t kAt, typename Odd, std::size_t... kIndex>
  static constexpr bool TakesAt(std::index_sequence<kIndex...> /*all*/) {
    if constexpr (MadeWithBraces<T, Parts...>) {
      return TakesInBraces<T, std::conditional_t<kIndex == kAt, Odd, Parts>...>;
    } else {
      return std::is_constructible_v<T, std::conditional_t<kIndex == kAt, Odd, Parts>...>;
    }
  }

  template <std::size_t kAt, typename Part>
  static constexpr bool At() {
    constexpr std::index_sequence_for<Parts...> kAll;
    // Braces choose among overloaded constructors as no stand-in can, and refuse to narrow a
    // number, but for one that a tuple or an optional forwards.
    constexpr bool kPassesBraces = std::is_arithmetic_v<Part> && !std::is_aggregate_v<T> &&
                                   !TupleLike<T> && !OptionalLike<T> && TakesInBraces<T, Parts...>;
    using Lossy = std::conditional_t<kPassesBraces, LossyReference<Part>, StandIn<Part, true, T>>;
    return TakesAt<kAt, Lossy>(kAll) && !TakesAt<kAt, StandIn<Part, false, T>>(kAll);
  }

  template <std::size_t... kIndex>
  static constexpr bool Anywhere(std::index_sequence<kIndex...> /*all*/) {
    return (At<kIndex, Parts>() || ...);
  }
};

template <typename T, typename... Parts>
inline constexpr bool kNarrowsAPart =
    NarrowingOf<T, Parts...>::Anywhere(std::index_sequence_for<Parts...>());

}  // namespace gtest_mr::internal
