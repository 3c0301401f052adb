// The batch interface through which every ray goes.
#pragma once

#include <span>

#include "math/vector.hpp"

namespace lucida {

template <class F>
struct Ray {
    Vector3<F> origin;
    /// The ray ends at origin + reach × direction.
    F reach;
    /// Of any length.
    Vector3<F> direction;
    /// From 0 to 1 over the frame.
    F time;
};

template <class F>
struct Hit {
    /// On a triangle, x and y are the weights of its second and third corners. On a sphere, the point of the unit
    /// sphere.
    Vector3<F> local;
    /// In lengths of the ray's direction.
    F distance;
    /// no_index if the ray hit nothing.
    UIntOf<F> shape;
    UIntOf<F> primitive;
};

/// What sent a ray on its way. Each is a bit, so that they make sets.
enum RayKind : std::uint8_t {
    diffuse_ray = 1,
    glossy_ray = 2,
    transmission_ray = 4,
    camera_ray = 8,
    /// Goes straight on, and stays of the kind that it was.
    passing_ray = 16,
    scattered_rays = diffuse_ray | glossy_ray | transmission_ray,
};

/// What a shape does to shadow rays.
enum class Shadow : std::uint8_t { opaque, see_through, none };

enum class Search : std::uint8_t {
    /// All shapes.
    scattered,
    /// The same, for rays that take much the same way as their neighbours.
    coherent,
    /// Only the shapes whose Shadow is see_through.
    see_through,
    /// All triangles but the one that is in the ray's hit already.
    other_triangles,
    /// Only the shapes whose Shadow is opaque.
    opaque,
};

constexpr bool looks_at(Search search, Shadow shadow) {
    return search == Search::see_through ? shadow == Shadow::see_through
                                         : search != Search::opaque || shadow == Shadow::opaque;
}

/// Whether these shapes count only within `share_before_tie` of the distance of the opaque hit. A ray that passed
/// through one would start again beyond both.
constexpr bool must_lose_ties(Search search, Shadow shadow) {
    return shadow == Shadow::see_through && search <= Search::coherent;
}
inline constexpr float share_before_tie = 1 - 64 * unit_roundoff;

/// Finds what rays hit. Any number of threads may use one.
class Tracer {
public:
    virtual ~Tracer() = default;

    virtual void intersect(std::span<const Ray<float>> rays, std::span<Hit<float>> hits, Search search) const = 0;
    /// Sets a ray's entry to 1 if an opaque shape is in its way, and else to 0.
    virtual void occluded(std::span<const Ray<float>> rays, std::span<std::uint8_t> blocked) const = 0;
};

}  // namespace lucida
