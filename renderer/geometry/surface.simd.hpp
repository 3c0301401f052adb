// The local geometry at a hit.
#pragma once

#include "geometry/geometry.hpp"
#include "math/frame.simd.hpp"
#include "math/records.simd.hpp"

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
    Vec2 uv;

    /// Where a ray starts, so that it cannot hit this point again.
    ///
    /// A ray that clears the shading normal's horizon but not the facet's starts from the smooth surface, or facets
    /// would show along the edge of a shadow (Hanika 2021, "Hacking the Shadow Terminator").
    Vec3 origin_towards(const Vec3& direction, Bool transmitted) const {
        const Bool blocked = transmitted != (dot(direction, normal) < 0);
        return position +
               (normal * select(transmitted, -error, error) + only_where(blocked, select(transmitted, sink, lift)));
    }
};

namespace detail {

using Corners = std::array<Vec3, 3>;

/// The triangle that each lane has hit.
class Triangles {
public:
    Triangles(const Geometry& geometry, const Hit<Float>& hit) : primitives_(hit.primitive.per_lane()) {
        const auto shapes = hit.shape.per_lane();
        meshes_ = for_each_lane([&](std::size_t lane) { return &geometry.meshes[shapes[lane]]; });
    }

    bool any_has(MeshView::Attribute MeshView::* which) const {
        return std::ranges::any_of(meshes_, [&](const MeshView* mesh) { return (mesh->*which).indices != nullptr; });
    }

    HWY_INLINE Corners corners(MeshView::Attribute MeshView::* which, std::size_t components) const {
        static constexpr std::array<std::uint32_t, 3> first_value{};
        std::array<PerLane<const float*>, 3> sources;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const MeshView::Attribute& attribute = meshes_[lane]->*which;
            const std::uint32_t* indices =
                attribute.indices ? attribute.indices + 3 * std::size_t{primitives_[lane]} : first_value.data();
            for (std::size_t corner = 0; corner < 3; ++corner)
                sources[corner][lane] = attribute.values + components * indices[corner];
        }
        return {load3(sources[0]), load3(sources[1]), load3(sources[2])};
    }

private:
    PerLane<const MeshView*> meshes_;
    PerLane<std::uint32_t> primitives_;
};

inline Vec3 interpolate(const Corners& corners, const Vec3& weights) {
    return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
}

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
    const Vec3 mean = interpolate(normals, weights);
    const Float side = copysign(Float(1), dot(mean, surface.normal));
    surface.shading_normal = select(squared_length(mean) > 1e-8F, mean * (side / length(mean)), surface.normal);

    const auto height = [&](std::size_t i) { return side * dot(vertices[i] - surface.position, normals[i]); };
    const Vec3 heights{height(0), height(1), height(2)};
    surface.lift = interpolate(normals, weights * max(heights, Vec3::all(0)) * side);
    surface.sink = interpolate(normals, weights * min(heights, Vec3::all(0)) * side);
}

}  // namespace detail

inline Surface triangle_surface(const Geometry& geometry, const Hit<Float>& hit, const Vec3& to_viewer, bool with_uv) {
    const detail::Triangles triangles(geometry, hit);
    const Placement<Float> placement = gather(geometry.placements.data(), hit.shape);
    detail::Corners vertices = triangles.corners(&MeshView::positions, 3);
    const Vec3 magnitude =
        detail::world_magnitude(placement, max(abs(vertices[0]), max(abs(vertices[1]), abs(vertices[2]))));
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
    const Vec3 weights{1 - hit.local.x - hit.local.y, hit.local.x, hit.local.y};
    const Float clearance = 12 * unit_roundoff * max_component(magnitude) * inverse_area / size;
    const Vec3 edge_lengths{max_component(abs(b - a)), max_component(abs(b)), max_component(abs(a))};
    const Vec3 inner = max(weights, min(edge_lengths * clearance, Vec3::all(0.25F)));
    surface.position = vertices[0] + (first_edge * inner.y + second_edge * inner.z) / sum(inner);

    if (triangles.any_has(&MeshView::normals)) {
        detail::shade_smoothly(surface, vertices, triangles.corners(&MeshView::normals, 3), placement, weights);
    }
    const Vec3 uv = with_uv ? detail::interpolate(triangles.corners(&MeshView::uvs, 2), weights) : Vec3::all(0);
    surface.uv = {uv.x, uv.y};
    return surface;
}

/// The UVs are longitude and latitude: v goes up from -Y to +Y, and u to the right, with its middle at +Z.
inline Surface sphere_surface(const Geometry& geometry, const Hit<Float>& hit, const Vec3& to_viewer, bool with_uv) {
    const Placement<Float> placement = gather(geometry.placements.data(), hit.shape);
    const Affine<Float>& to_world = placement.to_world;
    const Vec3 local = normalize_or(hit.local, to_viewer);
    const Vec3 outward = normalize_or(to_world.cofactors().vector(local) * placement.handedness, to_viewer);

    Surface surface;
    surface.position = to_world.point(local);
    surface.front = dot(outward, to_viewer) > 0;
    surface.shading_normal = surface.normal = select(surface.front, outward, -outward);
    surface.lift = surface.sink = Vec3::all(0);
    const Float size = max_component(abs(to_world.x) + abs(to_world.y) + abs(to_world.z));
    surface.error = unit_roundoff * (4 * dot(abs(outward), abs(to_world.origin)) + 16 * size * placement.error_spread);
    surface.uv = {0, 0};
    if (with_uv) {
        surface.uv = {0.5F + atan2(local.x, local.z) / (2 * pi),
                      0.5F + atan2(local.y, sqrt(square(local.x) + square(local.z))) / pi};
    }
    return surface;
}

}  // namespace lucida
