#pragma once

#include "math/records.simd.hpp"

namespace lucida {

/// A point that takes light.
template <class F>
struct Receiver {
    Vector3<F> position;
    /// Only light from this side counts. Zero if both sides do.
    Vector3<F> normal;
    F time;
};

inline Bool is_two_sided(const Receiver<Float>& receiver) { return squared_length(receiver.normal) == 0; }

/// A light's "source" is the index of an emitter, or this plus its choice among the Lights.
inline constexpr std::uint32_t first_distant_source = 0x80000000;

template <class F>
struct LightPointOf {
    /// For a distant light, the direction towards it.
    Vector3<F> place;
    /// no_index if there is no light.
    UIntOf<F> source;

    auto is_emitter() const { return source < first_distant_source; }
    auto is_distant() const { return !is_emitter() && source != no_index; }
    /// 0 unless it is distant.
    UIntOf<F> choice() const { return select(is_distant(), source - first_distant_source, UIntOf<F>(0)); }
};
using LightPoint = LightPointOf<Float>;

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
    /// Unless this is no_index, the radiance is an estimate, and the true one is that of this emitter's material.
    UIntOf<F> textured_emitter = no_index;
    /// The RayKinds that do not see this light.
    UIntOf<F> hidden_from = 0;
    UIntOf<F> source = no_index;

    LightPointOf<F> point() const { return {select(is_distant > 0, to_light, target), source}; }

    static LightSampleOf none() { return {{0, 0, 1}, 0, {0, 0, 0}, 0, {0, 0, 0}, 1}; }
};
using LightSample = LightSampleOf<Float>;

}  // namespace lucida
