// Numbers with one value in each lane of a vector, for the instruction set that this file is compiled for.
// Code that uses them is free of branches on single lanes: it computes both sides and selects.
#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include <hwy/cache_control.h>
#include <hwy/highway.h>
// Highway's functions must come before those that build on them.
#include <hwy/contrib/math/math-inl.h>

#include "math/vector.hpp"

#ifdef LUCIDA_EXPECTED_TARGET
static_assert(HWY_STATIC_TARGET == LUCIDA_EXPECTED_TARGET, "Highway chose another instruction set than the build did");
#endif

namespace lucida {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> float_tag;
inline constexpr hn::ScalableTag<std::uint32_t> uint_tag;
inline constexpr hn::ScalableTag<std::int32_t> int_tag;
inline constexpr std::size_t lanes = hn::MaxLanes(float_tag);

template <class T>
using PerLane = std::array<T, lanes>;

struct Bool {
    using Raw = hn::Mask<decltype(float_tag)>;
    Raw raw;

    Bool() = default;
    Bool(Raw mask) : raw(mask) {}
    Bool(std::same_as<bool> auto value) : raw(hn::SetMask(float_tag, value)) {}
    static Bool first(std::size_t count) { return hn::FirstN(float_tag, count); }

    /// Bit i stands for lane i.
    std::uint64_t bits() const { return hn::BitsFromMask(float_tag, raw); }

    friend Bool operator!(Bool a) { return hn::Not(a.raw); }
    friend Bool operator&&(Bool a, Bool b) { return hn::And(a.raw, b.raw); }
    friend Bool operator||(Bool a, Bool b) { return hn::Or(a.raw, b.raw); }
    friend Bool operator!=(Bool a, Bool b) { return hn::Xor(a.raw, b.raw); }
    friend bool any(Bool a) { return !hn::AllFalse(float_tag, a.raw); }
    friend bool all(Bool a) { return hn::AllTrue(float_tag, a.raw); }
};

struct UInt {
    using Raw = hn::Vec<decltype(uint_tag)>;
    Raw raw;

    UInt() = default;
    UInt(Raw vector) : raw(vector) {}
    template <class Whole>
        requires std::integral<Whole> || std::is_enum_v<Whole>
    UInt(Whole value) : raw(hn::Set(uint_tag, static_cast<std::uint32_t>(value))) {}
    static UInt load(const std::uint32_t* source) { return hn::LoadU(uint_tag, source); }
    static UInt counting_from(std::size_t first) { return hn::Iota(uint_tag, static_cast<std::uint32_t>(first)); }

    void store(std::uint32_t* target) const { hn::StoreU(raw, uint_tag, target); }
    PerLane<std::uint32_t> per_lane() const {
        PerLane<std::uint32_t> values;
        store(values.data());
        return values;
    }

    friend UInt operator+(UInt a, UInt b) { return hn::Add(a.raw, b.raw); }
    friend UInt operator-(UInt a, UInt b) { return hn::Sub(a.raw, b.raw); }
    friend UInt operator*(UInt a, UInt b) { return hn::Mul(a.raw, b.raw); }
    friend UInt operator&(UInt a, UInt b) { return hn::And(a.raw, b.raw); }
    friend UInt operator|(UInt a, UInt b) { return hn::Or(a.raw, b.raw); }
    friend UInt operator^(UInt a, UInt b) { return hn::Xor(a.raw, b.raw); }
    friend UInt operator<<(UInt a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
    friend UInt operator>>(UInt a, int bits) { return hn::ShiftRightSame(a.raw, bits); }
    friend Bool operator==(UInt a, UInt b) { return hn::RebindMask(float_tag, hn::Eq(a.raw, b.raw)); }
    friend Bool operator!=(UInt a, UInt b) { return !(a == b); }
    friend Bool operator<(UInt a, UInt b) { return hn::RebindMask(float_tag, hn::Lt(a.raw, b.raw)); }
    friend UInt min(UInt a, UInt b) { return hn::Min(a.raw, b.raw); }
    friend UInt reverse_bits(UInt a) { return hn::ReverseBits(a.raw); }
};

struct Float {
    using Raw = hn::Vec<decltype(float_tag)>;
    Raw raw;

    Float() = default;
    Float(Raw vector) : raw(vector) {}
    Float(float value) : raw(hn::Set(float_tag, value)) {}
    static Float load(const float* source) { return hn::LoadU(float_tag, source); }

    void store(float* target) const { hn::StoreU(raw, float_tag, target); }
    PerLane<float> per_lane() const {
        PerLane<float> values;
        store(values.data());
        return values;
    }

    friend Float operator-(Float a) { return hn::Neg(a.raw); }
    friend Float operator+(Float a, Float b) { return hn::Add(a.raw, b.raw); }
    friend Float operator-(Float a, Float b) { return hn::Sub(a.raw, b.raw); }
    friend Float operator*(Float a, Float b) { return hn::Mul(a.raw, b.raw); }
    friend Float operator/(Float a, Float b) { return hn::Div(a.raw, b.raw); }
    friend Float& operator+=(Float& a, Float b) { return a = a + b; }
    friend Float& operator*=(Float& a, Float b) { return a = a * b; }
    friend Bool operator==(Float a, Float b) { return hn::Eq(a.raw, b.raw); }
    friend Bool operator<(Float a, Float b) { return hn::Lt(a.raw, b.raw); }
    friend Bool operator<=(Float a, Float b) { return hn::Le(a.raw, b.raw); }
    friend Bool operator>(Float a, Float b) { return b < a; }
    friend Bool operator>=(Float a, Float b) { return b <= a; }

    friend Float min(Float a, Float b) { return hn::Min(a.raw, b.raw); }
    friend Float max(Float a, Float b) { return hn::Max(a.raw, b.raw); }
    friend Float clamp(Float a, Float lowest, Float highest) { return min(max(a, lowest), highest); }
    friend Float abs(Float a) { return hn::Abs(a.raw); }
    friend Float copysign(Float magnitude, Float sign) { return hn::CopySign(magnitude.raw, sign.raw); }
    friend Float floor(Float a) { return hn::Floor(a.raw); }
    friend Float sqrt(Float a) { return hn::Sqrt(a.raw); }
    /// Takes what rounding has pushed below zero as zero.
    friend Float safe_sqrt(Float a) { return sqrt(max(a, 0)); }
    friend Float exp(Float a) { return hn::Exp(float_tag, a.raw); }
    friend Float log(Float a) { return hn::Log(float_tag, a.raw); }
    friend Float atan2(Float y, Float x) { return hn::Atan2(float_tag, y.raw, x.raw); }
    friend float sum_of_lanes(Float a) { return hn::ReduceSum(float_tag, a.raw); }
};

template <>
struct Unsigned<Float> {
    using Type = UInt;
};

using Vec2 = Vector2<Float>;
using Vec3 = Vector3<Float>;
/// Linear Rec.709.
using Color = Vector3<Float>;

inline Float select(Bool condition, Float yes, Float no) { return hn::IfThenElse(condition.raw, yes.raw, no.raw); }
template <std::same_as<UInt> T>
inline UInt select(Bool condition, T yes, T no) {
    return hn::IfThenElse(hn::RebindMask(uint_tag, condition.raw), yes.raw, no.raw);
}
template <std::same_as<Bool> T>
inline Bool select(Bool condition, T yes, T no) {
    return (condition && yes) || (!condition && no);
}
inline Vec2 select(Bool condition, const Vec2& yes, const Vec2& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y)};
}
inline Vec3 select(Bool condition, const Vec3& yes, const Vec3& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}
/// Zero in the other lanes, even where they hold NaN.
inline Float only_where(Bool condition, Float value) { return hn::IfThenElseZero(condition.raw, value.raw); }
inline Vec3 only_where(Bool condition, const Vec3& value) {
    return {only_where(condition, value.x), only_where(condition, value.y), only_where(condition, value.z)};
}

/// Of a number below 2^31.
inline Float to_float(UInt value) { return hn::ConvertTo(float_tag, hn::BitCast(int_tag, value.raw)); }
/// Rounds towards zero. A negative number wraps around.
inline UInt truncate(Float value) { return hn::BitCast(uint_tag, hn::ConvertTo(int_tag, value.raw)); }
inline Float from_bits(UInt bits) { return hn::BitCast(float_tag, bits.raw); }

/// The point of the unit circle at an angle: its cosine and its sine.
inline Vec2 on_circle(Float angle) {
    Vec2 point;
    hn::SinCos(float_tag, angle.raw, point.y.raw, point.x.raw);
    return point;
}
/// Of a base that is not negative.
inline Float power(Float base, Float exponent) {
    return select(base > 0, exp(log(base) * exponent), only_where(exponent == 0, Float(1)));
}

/// What `function(lane)` gives for each lane.
template <class Function>
inline auto for_each_lane(Function function) {
    PerLane<decltype(function(std::size_t{}))> results;
    for (std::size_t lane = 0; lane < lanes; ++lane) results[lane] = function(lane);
    return results;
}

namespace detail {

template <std::size_t First, class Tag, class Function>
HWY_INLINE hn::Vec<Tag> insert_lanes(Tag tag, const Function& function) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::Dup128VecFromValues(tag, function(First), function(First + 1), function(First + 2),
                                       function(First + 3));
    } else {
        constexpr hn::Half<Tag> half;
        return hn::Combine(tag, insert_lanes<First + hn::MaxLanes(half)>(half, function),
                           insert_lanes<First>(half, function));
    }
}

}  // namespace detail

/// The same as a Float or a UInt. Loading it from an array that was just written would stall.
template <class Function>
HWY_INLINE auto from_lanes(Function function) {
    if constexpr (std::same_as<decltype(function(std::size_t{})), float>) {
        return Float(detail::insert_lanes<0>(float_tag, function));
    } else {
        return UInt(detail::insert_lanes<0>(uint_tag, function));
    }
}

/// The processor's own gather is no quicker, and on many it is far slower.
template <class T>
    requires std::same_as<T, float> || std::same_as<T, std::uint32_t>
HWY_INLINE auto gather(const T* table, UInt index) {
    const auto indices = index.per_lane();
    return from_lanes([&](std::size_t lane) { return table[indices[lane]]; });
}

inline void store_at(float* table, UInt index, Bool chosen, Float values) {
    const auto indices = index.per_lane();
    const auto each = values.per_lane();
    for (std::uint64_t rest = chosen.bits(); rest != 0; rest &= rest - 1)
        table[indices[std::countr_zero(rest)]] = each[std::countr_zero(rest)];
}

}  // namespace lucida
