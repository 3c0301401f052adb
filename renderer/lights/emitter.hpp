#pragma once

#include "math/affine.hpp"
#include "math/bounds.hpp"

namespace lucida {

enum EmitterKind : std::uint8_t { point_emitter, triangle_emitter, quad_emitter, sphere_emitter };

/// A light that has a place: a point, or one emitting primitive.
template <class F>
struct Emitter {
    /// Of a triangle or a quad: a corner, the two edges from it, and the unit normal of the front side, x × y.
    /// Of a sphere: the map from the unit sphere. Of a point: only the origin.
    Affine<F> frame;
    /// Radiance, or the intensity of a point.
    Vector3<F> strength;
    UIntOf<F> kind;

    friend bool operator==(const Emitter&, const Emitter&) = default;
};

/// What the light tree needs to know about an emitter.
struct EmitterExtent {
    Bounds bounds;
    /// Zero if it shines every way.
    Vector3f normal;
    /// In its brightest direction, as a mean of the three colours.
    float intensity;
};

EmitterExtent extent_of(const Emitter<float>& emitter);

}  // namespace lucida
