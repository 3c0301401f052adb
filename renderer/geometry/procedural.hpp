// Shapes that are neither triangles nor one sphere. Each has a BVH in its own space, and is placed as an instance.
#pragma once

#include "geometry/bvh.hpp"

namespace lucida {

/// Texture coordinates at a point, and how they change along the surface.
template <class F>
struct UvMap {
    Vector2<F> uv;
    Vector3<F> u_gradient, v_gradient;
};

/// A point of a procedural shape, in the shape's own space.
template <class F>
struct LocalPoint {
    Vector3<F> position;
    /// Of unit length, to the front.
    Vector3<F> normal;
    /// How far the next ray must start from it, beyond the rounding of its coordinates.
    F error;
    UvMap<F> map;
    Vector3<F> color;
    F alpha;
};

class Procedural {
public:
    struct Crossing {
        float distance;
        /// These two mean what the shape likes: they come back to point_at().
        std::uint32_t primitive;
        Vector3f local;
    };

    virtual ~Procedural() = default;

    /// Of an endless shape, those of its middle.
    virtual Bounds bounds() const = 0;
    virtual LocalPoint<float> point_at(std::uint32_t primitive, const Vector3f& local) const = 0;
    /// For the statistics.
    virtual std::size_t sphere_count() const { return 0; }
    /// What its BVH holds: one user geometry over its parts, unless it has more. They point to this shape.
    virtual std::vector<OwnedGeometry> geometries(const EmbreeDevice& device) const;

    virtual std::size_t part_count() const = 0;
    virtual Bounds bounds_of(std::size_t part) const = 0;
    /// The first within the ray's reach.
    virtual std::optional<Crossing> intersect(std::size_t part, const Ray<float>& ray) const = 0;
};

/// Longitude and latitude, as on a sphere, of a point that is at `offset` from the centre.
UvMap<float> spherical_map(const Vector3f& offset);

/// The point with the entry `index` of an array of RGBA colours, or white if that is empty.
LocalPoint<float> painted(LocalPoint<float> point, const Array<float>& colors = {}, std::size_t index = 0);

}  // namespace lucida
