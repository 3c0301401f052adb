// Spheres under any affine transform, as Embree user geometry.
#pragma once

#include <vector>

#include "geometry/ray.hpp"
#include "math/affine.hpp"
#include "math/bounds.hpp"

namespace lucida {

/// How far the sphere may reach from the origin along each axis, which scales its rounding errors.
template <class T>
Vector3<T> sphere_magnitude(const Affine<T>& to_world) {
    return abs(to_world.x) + abs(to_world.y) + abs(to_world.z) + abs(to_world.origin);
}

/// The primitives of one user geometry.
struct SphereSet {
    struct Sphere {
        Vector3f center;
        float inverse_radius;
        /// Into `distortions`; no_index if the sphere is only moved and scaled evenly.
        std::uint32_t distortion;
    };

    void add(const Transform& to_world);

    std::vector<Sphere> spheres;
    /// The linear maps from the world to the unit sphere.
    std::vector<Affine<float>> distortions;
    /// Padded, since Embree's robust mode does not cover user geometry.
    std::vector<Bounds> bounds;
};

template <class F>
struct SphereHit {
    decltype(F() < F()) found;
    F distance;
    /// On the unit sphere.
    Vector3<F> point;
};

/// The first point of the ray on the sphere, for one ray or for a vector of them. It goes by the ray's closest approach
/// to the centre, which keeps small and distant spheres accurate (Haines et al., Ray Tracing Gems, chapter 7).
template <class F>
inline SphereHit<F> intersect_sphere(const SphereSet& set, std::uint32_t index, const Ray<F>& ray) {
    const SphereSet::Sphere& sphere = set.spheres[index];
    const auto to_unit_sphere = [&](const Vector3<F>& v) {
        return sphere.distortion == no_index ? v * sphere.inverse_radius
                                             : set.distortions[sphere.distortion].as<F>().vector(v);
    };
    const Vector3<F> origin = to_unit_sphere(ray.origin - sphere.center.as<F>());
    const Vector3<F> direction = to_unit_sphere(ray.direction);

    const F inverse_speed_squared = 1 / squared_length(direction);
    const F closest_distance = -dot(origin, direction) * inverse_speed_squared;
    const Vector3<F> closest = origin + direction * closest_distance;
    const F depth = 1 - squared_length(closest);
    if (!any(depth > 0)) return {false, 0, closest};

    const F half_chord = sqrt(depth * inverse_speed_squared);
    // Which side the origin is on decides, since the signs of the roots are unreliable near the surface.
    const auto outside = squared_length(origin) > 1;
    const F step = select(outside, -half_chord, half_chord);
    const F distance = max(closest_distance + step, F(0));
    return {depth > 0 && (!outside || closest_distance > 0) && distance <= ray.reach, distance,
            closest + direction * step};
}

}  // namespace lucida
