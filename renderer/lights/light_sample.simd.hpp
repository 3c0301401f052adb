#pragma once

#include "math/records.simd.hpp"

namespace lucida {

/// A point that takes light.
template <class F>
struct Receiver {
    Vector3<F> position;
    /// Only light from this side counts.
    Vector3<F> normal;
};

template <class F>
struct LightSampleOf {
    Vector3<F> to_light;
    /// Zero if there is no sample. Per steradian; for a light without extent, a probability.
    F pdf;
    /// For a light without extent, the irradiance.
    Vector3<F> radiance;
    /// 1 if a ray could also hit this light by chance, else 0.
    F has_extent;
    /// Where the shadow ray ends, just short of the light.
    Vector3<F> target;
    /// 1 if the light is infinitely far away and has no target, else 0.
    F is_distant;

    static LightSampleOf none() { return {{0, 0, 1}, 0, {0, 0, 0}, 0, {0, 0, 0}, 1}; }
};
using LightSample = LightSampleOf<Float>;

}  // namespace lucida
