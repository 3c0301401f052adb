// Spheres under any affine transform, as Embree user geometry.
#pragma once

#include <optional>
#include <vector>

#include "geometry/ray.hpp"
#include "math/affine.hpp"
#include "math/bounds.hpp"

namespace lucida {

/// The point of a round sphere that is nearest to the world's origin. Where the sphere is a vast ground or wall,
/// single precision can describe its surface from there, though not from its centre.
template <class F>
struct Anchor {
    Vector3<F> point;
    Vector3<F> normal;
    F inverse_radius;
};

/// Empty unless the sphere is round and its surface passes near the origin.
std::optional<Anchor<float>> anchor_of(const Transform& to_world);

/// Near the surface, the distance from it; everywhere, (distance from the centre² - radius²) / diameter.
template <class F>
inline F height_above(const Anchor<F>& anchor, const Vector3<F>& position) {
    const Vector3<F> offset = position - anchor.point;
    return dot(offset, anchor.normal) + squared_length(offset) * (F(0.5F) * anchor.inverse_radius);
}

/// Half the size of its bounding box.
template <class T>
Vector3<T> sphere_reach(const Affine<T>& to_world) {
    const Vector3<T> squared = square(to_world.x) + square(to_world.y) + square(to_world.z);
    return {std::sqrt(squared.x), std::sqrt(squared.y), std::sqrt(squared.z)};
}

/// The primitives of one user geometry.
struct SphereSet {
    struct Sphere {
        Vector3f center;
        float inverse_radius;
        /// Into `distortions`; no_index if the sphere is only moved and scaled evenly.
        std::uint32_t distortion;
        /// Into `anchors`, or no_index.
        std::uint32_t anchor = no_index;
    };

    void add(const Transform& to_world);

    std::vector<Sphere> spheres;
    /// The linear maps from the world to the unit sphere.
    std::vector<Affine<float>> distortions;
    std::vector<Anchor<float>> anchors;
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
inline SphereHit<F> intersect_sphere(const SphereSet& set, const SphereSet::Sphere& sphere, const Ray<F>& ray) {
    const auto to_unit_sphere = [&](const Vector3<F>& v) {
        return sphere.distortion == no_index ? v * sphere.inverse_radius
                                             : set.distortions[sphere.distortion].as<F>().vector(v);
    };
    const Vector3<F> origin = to_unit_sphere(ray.origin - sphere.center.as<F>());
    const Vector3<F> direction = to_unit_sphere(ray.direction);

    const F inverse_speed_squared = 1 / squared_length(direction);
    const F closest_distance = -dot(origin, direction) * inverse_speed_squared;
    const Vector3<F> closest = origin + direction * closest_distance;
    F excess = squared_length(origin) - 1;
    F depth = 1 - squared_length(closest);
    if (sphere.anchor != no_index) {
        const auto& [point, normal, inverse_radius] = set.anchors[sphere.anchor];
        const Anchor<F> anchor{point.template as<F>(), normal.template as<F>(), inverse_radius};
        const auto is_near = squared_length(origin - anchor.normal) < 0.01F;
        excess = select(is_near, 2 * inverse_radius * height_above(anchor, ray.origin), excess);
        depth = select(is_near, square(closest_distance) / inverse_speed_squared - excess, depth);
    }
    if (!any(depth > 0)) return {false, 0, closest};

    const F half_chord = sqrt(depth * inverse_speed_squared);
    // Which side the origin is on decides, since the signs of the roots are unreliable near the surface.
    const auto outside = excess > 0;
    const F step = select(outside, -half_chord, half_chord);
    // Where the two terms would cancel, the product of the roots gives the distance instead.
    const auto cancels = closest_distance * step < 0 && excess < 1;
    const F distance =
        select(cancels, excess * inverse_speed_squared / (closest_distance - step), closest_distance + step);
    return {depth > 0 && (!outside || closest_distance > 0) && distance <= ray.reach, distance,
            closest + direction * step};
}

template <class F>
inline SphereHit<F> intersect_sphere(const SphereSet& set, std::uint32_t index, const Ray<F>& ray) {
    return intersect_sphere(set, set.spheres[index], ray);
}

/// Of a round sphere that is in no set.
inline SphereHit<float> intersect_ball(const Vector3f& center, float radius, const Ray<float>& ray) {
    return intersect_sphere({}, SphereSet::Sphere{center, 1 / radius, no_index}, ray);
}

}  // namespace lucida
