#pragma once

#include "math/affine.hpp"
#include "math/bounds.hpp"

namespace lucida {

/// An emitter has one of the first four, and any of the others.
enum EmitterFlag : std::uint8_t {
    point_emitter = 1,
    triangle_emitter = 2,
    quad_emitter = 4,
    sphere_emitter = 8,
    two_sided_emitter = 16,
    /// Its material has to be run to know its radiance, of which its strength is only an estimate.
    textured_emitter = 32,
    /// Its frame has to be worked out for each time.
    moving_emitter = 64,
};

/// A light that has a place: a point, or one emitting primitive.
template <class F>
struct Emitter {
    /// Of a triangle or a quad: the two edges from a corner, the unit normal of the front side, and that corner.
    /// Of a sphere: the map from the unit sphere.
    /// Of a point: its place, and the axis z of its beam, which fades as x.x × (cosine to z) + x.y goes from 1 to 0.
    Affine<F> frame;
    /// Radiance, or the intensity of a point.
    Vector3<F> strength;
    /// EmitterFlags; from bit 8 on, the RayKinds that do not see it.
    UIntOf<F> flags;
};

/// Of the cap of the unit sphere into which a point shines.
template <class F>
inline F beam_height(const Affine<F>& frame) {
    return min(F(1) + frame.x.y / max(frame.x.x, F(1e-6F)), F(2));
}

/// What the light tree needs to know about an emitter.
struct EmitterExtent {
    Bounds bounds;
    /// Zero if it may shine every way.
    Vector3f normal;
    /// In its brightest direction, as a mean of the three colours.
    float intensity;

    friend bool operator==(const EmitterExtent&, const EmitterExtent&) = default;
};

/// At the time of its frame.
EmitterExtent extent_of(const Emitter<float>& emitter);

}  // namespace lucida
