#pragma once

#include "lights/polygon_light.simd.hpp"
#include "math/frame.simd.hpp"

namespace lucida {

/// An emitting sphere or ellipsoid, seen from a point. Directions are even over the cone of the unit sphere, in its own
/// space.
class SphereLight {
public:
    SphereLight(const Affine<Float>& to_world, Bool two_sided, const Vec3& viewpoint)
        : to_world_(to_world),
          to_local_(to_world.inverse()),
          to_center_(to_local_.vector(to_world.origin - viewpoint)),
          two_sided_(two_sided) {
        const Float sine_squared = 1 / squared_length(to_center_);
        outside_ = sine_squared < 1;
        cap_height_ = select(outside_, sine_squared / (1 + safe_sqrt(1 - sine_squared)), 2);
    }

    EmitterPoint sample(const Vec2& random) const {
        const Float distance = length(to_center_);
        const Vec3 direction = uniform_cap(random, cap_height_);
        const Float sine_squared = square(direction.x) + square(direction.y);
        const Float side = select(outside_, Float(1), Float(-1));
        const Float half_chord = side * safe_sqrt(1 - square(distance) * sine_squared);
        const Float reach = distance * direction.z - half_chord;
        const Vec3 point = Frame::around(normalize_or(to_center_, {0, 0, 1}))
                               .to_world({direction.x * reach, direction.y * reach,
                                          -(distance * sine_squared + direction.z * half_chord)});

        return {to_world_.point(point), normalize(to_local_.transposed().vector(point)) * side};
    }

    /// Per steradian. Zero from inside, unless both sides shine, and for the far side.
    Float pdf(const Vec3& to_light, Float distance) const {
        // A linear map A stretches solid angles by |det A| / |A ω|³.
        const Vec3 local = to_local_.vector(to_light);
        const Float inverse_stretch = 1 / length(local);
        const Bool on_far_side = distance > dot(to_center_, local) * square(inverse_stretch) * (1 + 16 * unit_roundoff);
        return only_where(select(outside_, !(two_sided_ && on_far_side), two_sided_),
                          abs((to_local_ * inverse_stretch).determinant()) / (2 * pi * cap_height_));
    }

private:
    Affine<Float> to_world_;
    Affine<Float> to_local_;
    Vec3 to_center_;
    Bool two_sided_;
    Bool outside_;
    Float cap_height_;
};

}  // namespace lucida
