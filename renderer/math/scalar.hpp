// The operations that math/simd.hpp gives to vectors, for single numbers, so that one template serves both.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <numbers>

namespace lucida {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
/// The largest relative error of one rounding.
inline constexpr float unit_roundoff = 0x1p-24F;
inline constexpr float just_below_one = 1 - unit_roundoff;
/// Stands for "no such entry" in every table.
inline constexpr std::uint32_t no_index = 0xffffffff;

using std::abs;
using std::sqrt;

template <std::floating_point T>
constexpr T min(T a, T b) {
    return a < b ? a : b;
}
template <std::floating_point T>
constexpr T max(T a, T b) {
    return a > b ? a : b;
}
template <class T>
constexpr T select(bool condition, const T& yes, const T& no) {
    return condition ? yes : no;
}
constexpr bool any(bool condition) { return condition; }

template <class T>
constexpr T square(const T& value) {
    return value * value;
}
template <class T, class Amount>
constexpr T mix(const T& from, const T& to, const Amount& amount) {
    return from + (to - from) * amount;
}

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// The unsigned integer with as many lanes as the number type F.
template <class F>
struct Unsigned {
    using Type = std::uint32_t;
};
template <class F>
using UIntOf = typename Unsigned<F>::Type;

}  // namespace lucida
