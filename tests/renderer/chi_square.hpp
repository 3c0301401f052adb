// Pearson's test of whether sampled directions follow the density that is claimed for them.
#pragma once

#include <functional>
#include <random>

#include "math/frame.simd.hpp"

namespace lucida {

inline Float random_floats(std::mt19937& engine) {
    return Float::load(
        for_each_lane([&](std::size_t) { return static_cast<float>(engine() >> 8) * unit_roundoff; }).data());
}

inline Vector3f first_lane(const Vec3& v) { return {v.x.per_lane()[0], v.y.per_lane()[0], v.z.per_lane()[0]}; }

struct DirectionTest {
    struct Sample {
        Vec3 direction;
        /// Zero if there is no sample.
        Float pdf;
    };

    /// Is given three independent random numbers.
    std::function<Sample(const Vec2&, Float)> sample;
    std::function<Float(const Vec3&)> pdf;
    /// The bins cover the cap of this height about this axis, and are finer near the axis.
    Vector3f axis{0, 0, 1};
    float cap_height = 2;

    /// Checks the bins' counts, and that each sample's own pdf is that of its direction.
    void check() const;
};

}  // namespace lucida
