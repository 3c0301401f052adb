// The local geometry at a hit.
#pragma once

#include "geometry/shape_points.simd.hpp"

namespace lucida {

struct Surface {
    Vec3 position;
    /// The true normal, on the side that the ray came from.
    Vec3 normal;
    /// On the same side.
    Vec3 shading_normal;
    /// Whether that side is the front.
    Bool front;
    /// Bounds the rounding errors of `position` and of the next intersection test, along the normal.
    Float error;
    /// From `position` to the smooth surface that the shading normals describe, where that is above or below.
    Vec3 lift, sink;

    /// Where a ray starts, so that it cannot hit this point again.
    Vec3 origin(Bool transmitted) const { return position + normal * select(transmitted, -error, error); }

    /// The same point, for a ray that comes from either side.
    Surface seen_from(const Vec3& to_viewer) const {
        const Bool behind = dot(to_viewer, normal) < 0;
        if (!any(behind)) return *this;
        return {position,
                select(behind, -normal, normal),
                select(behind, -shading_normal, shading_normal),
                front != behind,
                error,
                select(behind, sink, lift),
                select(behind, lift, sink)};
    }
};

/// A point as a ray found it.
struct Arrival {
    Vec3 to_viewer;
    Vec3 position = Vec3::all(0);
    /// What bounds the terms of its coordinates. Infinite if there is no position.
    Float magnitude = infinity;

    static Arrival of(const Ray<Float>& ray, Float distance) {
        return {-ray.direction, ray.origin + ray.direction * distance, max_component(abs(ray.origin)) + distance};
    }
};

namespace detail {

using Corners = ShapePoints::Corners;

/// What bounds the terms of each coordinate of a point that is at most `local` from its shape's origin.
inline Vec3 world_magnitude(const Placement<Float>& placement, const Vec3& local) {
    const Affine<Float>& map = placement.to_world;
    const Vec3 magnitude = abs(map.x) * local.x + abs(map.y) * local.y + abs(map.z) * local.z + abs(map.origin);
    return magnitude + Vec3::all(placement.error_spread * max_component(magnitude));
}

inline void shade_smoothly(Surface& surface, const Corners& vertices, Corners normals,
                           const Placement<Float>& placement, const Vec3& weights) {
    const Affine<Float> to_world = placement.to_world.cofactors();
    for (Vec3& normal : normals) normal = normalize_or(to_world.vector(normal), Vec3::all(0));
    const Vec3 mean = ShapePoints::interpolate(normals, weights);
    const Float side = copysign(Float(1), dot(mean, surface.normal));
    surface.shading_normal = select(squared_length(mean) > 1e-8F, mean * (side / length(mean)), surface.normal);

    const auto height = [&](std::size_t i) { return side * dot(vertices[i] - surface.position, normals[i]); };
    const Vec3 heights{height(0), height(1), height(2)};
    surface.lift = ShapePoints::interpolate(normals, weights * max(heights, Vec3::all(0)) * side);
    surface.sink = ShapePoints::interpolate(normals, weights * min(heights, Vec3::all(0)) * side);
}

inline Surface triangle_surface(const ShapePoints& points, const Arrival& arrival) {
    const Vec3& to_viewer = arrival.to_viewer;
    const Placement<Float>& placement = points.placement();
    Corners vertices = points.vertices();
    const Vec3 magnitude = world_magnitude(placement, max(abs(vertices[0]), max(abs(vertices[1]), abs(vertices[2]))));
    for (Vec3& vertex : vertices) vertex = placement.to_world.point(vertex);

    // The edges are in units of the triangle's size, which keeps their products in range at any scale.
    const Vec3 first_edge = vertices[1] - vertices[0];
    const Vec3 second_edge = vertices[2] - vertices[0];
    const Vec3 extent = max(abs(first_edge), abs(second_edge));
    const Float size = max(max_component(extent), 1e-30F);
    const Vec3 a = first_edge / size;
    const Vec3 b = second_edge / size;
    const Vec3 across = cross(a, b);
    const Bool has_area = squared_length(across) > 1e-24F;
    const Float inverse_area = only_where(has_area, 1 / length(across));
    const Vec3 outward = select(has_area, across * (inverse_area * placement.handedness), to_viewer);

    Surface surface;
    surface.front = dot(outward, to_viewer) > 0;
    surface.shading_normal = surface.normal = select(surface.front, outward, -outward);
    surface.lift = surface.sink = Vec3::all(0);

    // The first term bounds the error of the point, the second that of Embree's plane test, which grows on slivers.
    const Vec3 cross_magnitude{abs(a.y * b.z) + abs(a.z * b.y), abs(a.z * b.x) + abs(a.x * b.z),
                               abs(a.x * b.y) + abs(a.y * b.x)};
    surface.error = unit_roundoff * (4 * dot(abs(outward), magnitude) +
                                     4 * min(dot(extent, cross_magnitude) * inverse_area, 1024 * size) + size / 1024);

    // The point keeps clear of the edges, or rounding could put it behind the next wall of a closed mesh.
    const Vec3 weights = points.weights();
    const Float clearance = 12 * unit_roundoff * max_component(magnitude) * inverse_area / size;
    const Vec3 edge_lengths{max_component(abs(b - a)), max_component(abs(b)), max_component(abs(a))};
    const Vec3 inner = max(weights, min(edge_lengths * clearance, Vec3::all(0.25F)));
    surface.position = vertices[0] + (first_edge * inner.y + second_edge * inner.z) / sum(inner);

    // On a ground that is far larger than the scene on it, the ray knows the point better than the corners do.
    // A small step back along it takes the place of the clearance.
    if (const Bool is_vast = 64 * arrival.magnitude < max_component(magnitude); any(is_vast)) {
        const Vec3 point = arrival.position + to_viewer * (16 * unit_roundoff * arrival.magnitude);
        surface.position = select(is_vast, point - outward * dot(outward, point - vertices[0]), surface.position);
        surface.error += only_where(is_vast, 4 * unit_roundoff * arrival.magnitude);
    }

    if (points.has_normals()) shade_smoothly(surface, vertices, points.normals(), placement, weights);
    return surface;
}

inline Surface sphere_surface(const ShapePoints& points, const Arrival& arrival) {
    const Vec3& to_viewer = arrival.to_viewer;
    const Placement<Float>& placement = points.placement();
    const Affine<Float>& to_world = placement.to_world;
    const Vec3 local = points.own_position();
    const Vec3 outward = normalize_or(to_world.cofactors().vector(local) * placement.handedness, to_viewer);

    Surface surface;
    surface.position = to_world.point(local);
    surface.front = dot(outward, to_viewer) > 0;
    surface.shading_normal = surface.normal = select(surface.front, outward, -outward);
    surface.lift = surface.sink = Vec3::all(0);
    const Float size = max_component(abs(to_world.x) + abs(to_world.y) + abs(to_world.z));
    surface.error = unit_roundoff * (4 * dot(abs(outward), abs(to_world.origin)) + 16 * size * placement.error_spread);
    // A moving sphere is an instance, whose rays are transformed before the centre is subtracted.
    surface.error += only_where(placement.first_step != no_index,
                                4 * unit_roundoff * placement.error_spread * max_component(abs(to_world.origin)));

    if (const Bool is_vast = 64 * arrival.magnitude < size && points.is_anchored(); any(is_vast)) {
        // One step of Newton's method, from the ray's point. Near the anchor, the height is a sum of small terms.
        const Anchor<Float> anchor = points.anchor();
        const Vec3 point = arrival.position - outward * height_above(anchor, arrival.position);
        surface.position = select(is_vast, point, surface.position);
        surface.error =
            select(is_vast, 16 * unit_roundoff * (arrival.magnitude + max_component(abs(anchor.point))), surface.error);
    }
    return surface;
}

/// Of points on procedural shapes and spheres, whose positions are found alike.
HWY_NOINLINE inline Surface procedural_surface(const ShapePoints& points, const Arrival& arrival) {
    Surface surface = sphere_surface(points, arrival);
    const Placement<Float>& placement = points.placement();
    const LocalPoint<Float>& local = points.procedural();
    const Vec3 outward =
        normalize_or(placement.to_world.cofactors().vector(local.normal) * placement.handedness, arrival.to_viewer);
    const Float error = 6 * unit_roundoff * dot(abs(outward), world_magnitude(placement, abs(local.position))) +
                        local.error * dot(outward, placement.to_world.vector(local.normal));

    const Bool chosen = points.is_procedural();
    surface.front = select(chosen, dot(outward, arrival.to_viewer) > 0, surface.front);
    surface.shading_normal = surface.normal = select(chosen, select(surface.front, outward, -outward), surface.normal);
    surface.error = select(chosen, error, surface.error);
    return surface;
}

}  // namespace detail

inline Surface surface_at(const ShapePoints& points, const Arrival& arrival) {
    if (points.has_procedurals()) return detail::procedural_surface(points, arrival);
    return points.on_spheres() ? detail::sphere_surface(points, arrival) : detail::triangle_surface(points, arrival);
}

}  // namespace lucida
