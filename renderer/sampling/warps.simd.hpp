// Maps from uniform numbers in [0, 1) to other distributions.
#pragma once

#include "math/simd.hpp"

namespace lucida {

/// Shirley and Chiu's concentric map, which keeps strata compact.
inline Vec2 uniform_disk(const Vec2& random) {
    const Float x = 2 * random.x - 1;
    const Float y = 2 * random.y - 1;
    const Bool sideways = abs(x) > abs(y);
    const Float radius = select(sideways, x, y);
    const Vec2 point = on_circle(only_where(abs(radius) > 0, pi / 4 * select(sideways, y, x) / radius)) * radius;
    return select(sideways, point, Vec2{point.y, point.x});
}

/// About +Z, with density z / π.
inline Vec3 cosine_hemisphere(const Vec2& random) {
    const Vec2 disk = uniform_disk(random);
    return {disk.x, disk.y, sqrt(max(1 - square(disk.x) - square(disk.y), 1e-12F))};
}

/// Uniform over the cap of the unit sphere from z = 1 - height to z = 1, whose solid angle is 2π height.
inline Vec3 uniform_cap(const Vec2& random, Float height) {
    const Float depth = random.y * height;
    const Vec2 across = on_circle(2 * pi * random.x) * safe_sqrt(depth * (2 - depth));
    return {across.x, across.y, 1 - depth};
}

/// The weights of a triangle's second and third corners (Heitz 2019, "A Low-Distortion Map Between Triangle and
/// Square").
inline Vec2 uniform_triangle(const Vec2& random) {
    const Float half_of_smaller = 0.5F * min(random.x, random.y);
    return {random.x - half_of_smaller, random.y - half_of_smaller};
}

/// In (-1, 1), with density 1 - |x|.
inline Float tent(Float random) {
    const Float signed_random = 2 * random - 1;
    return copysign(1 - sqrt(1 - abs(signed_random)), signed_random);
}

/// Another uniform number, from the lower bits of one whose higher bits have been used.
inline Float finer(Float random) { return random * 1024 - floor(random * 1024); }

struct Choice {
    Bool second;
    /// Of the side that was chosen.
    Float probability;
    /// What is left of the random number: uniform again, and independent of the choice.
    Float random;
};

/// Chooses between two sides in proportion to their weights. If both are zero, the probability is.
inline Choice choose(Float first_weight, Float second_weight, Float random) {
    const Float total = first_weight + second_weight;
    const Float position = random * total;
    const Bool second = position >= first_weight && second_weight > 0;
    const Float weight = select(second, second_weight, first_weight);
    const Bool possible = weight > 0;
    return {second, only_where(possible, weight / total),
            only_where(possible, min((position - only_where(second, first_weight)) / weight, just_below_one))};
}

/// The first of `count` entries whose cumulative probability is above the random number.
inline UInt search_cumulative(const float* cumulative, std::uint32_t count, Float random) {
    UInt first = 0;
    for (; count > 1; count -= count / 2) {
        const UInt middle = first + count / 2;
        first = select(gather(cumulative, middle - 1) <= random, middle, first);
    }
    return first;
}

/// Veach's power heuristic: the weight of a sample drawn with density `pdf`, which must not be zero.
inline Float mis_weight(Float pdf, Float other_pdf) { return 1 / (1 + square(other_pdf / pdf)); }

}  // namespace lucida
