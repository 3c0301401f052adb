// The camera as a path from a light finds it: the inverse of generate_ray().
#pragma once

#include "cameras/camera.simd.hpp"

namespace lucida {

/// How the camera sees a position, through one point of its lens.
struct View {
    /// Whether it is within the clipping distances. It may be beyond the film's edges.
    Bool exists;
    /// As generate_ray() takes it.
    Vec2 point;
    /// Where that ray starts.
    Vec3 origin;
};

inline View view_of(const Camera& camera, const Vec3& position, const Vec2& random, Float time) {
    const Affine<Float> to_world = camera_to_world(camera, time);
    const Vec3 local = to_world.inverse().vector(position - to_world.origin);
    const bool is_field = camera.projection == Projection::light_field;
    Float depth = -local.z;
    Vec2 view{local.x, local.y};
    Vec3 lens{local.x, local.y, 0};
    if (camera.projection == Projection::panoramic) {
        depth = length(local);
        view = {atan2(local.x, -local.z), atan2(local.y, sqrt(square(local.x) + square(local.z)))};
        lens = Vec3::all(0);
    } else if (camera.projection != Projection::orthographic) {
        const Vec2 offset = (is_field ? pinhole_of(camera, view_at(camera, random)) : sample_aperture(camera, random)) *
                            camera.aperture_radius;
        view = (view - offset) * (1 / depth) + offset * (1 / camera.focus_distance);
        lens = {offset.x, offset.y, 0};
    }
    View result{depth > camera.clip_near && depth < camera.clip_far,
                {0.5F + (view.x - camera.center.x) / (2 * camera.half_size.x),
                 0.5F - (view.y - camera.center.y) / (2 * camera.half_size.y)},
                to_world.point(mix(lens, local, camera.clip_near / depth))};
    if (is_field) {
        // One of V views is chosen, and it has 1 / V of the film, so view_density() is that of a single view.
        const Vec2 chosen = view_at(camera, random);
        result.point = from_view_to_film(camera, chosen, result.point);
        const Vec2 reached = view_at(camera, result.point);
        result.exists = result.exists && reached.x == chosen.x && reached.y == chosen.y;
    }
    return result;
}

/// Whether view_of() can give this point. The pixel filter reaches past a panorama's seam and poles, where it cannot.
inline Bool can_be_viewed(const Camera& camera, const Vec2& point) {
    if (camera.projection != Projection::panoramic) return true;
    return abs(2 * point.x - 1) * camera.half_size.x < pi && abs(2 * point.y - 1) * camera.half_size.y < pi / 2;
}

/// The share of the film that each unit of area takes, across a ray that reaches a position in a unit direction.
inline Float view_density(const Camera& camera, const Vec3& position, const Vec3& direction, Float time) {
    const float film_area = 4 * camera.half_size.x * camera.half_size.y;
    if (camera.projection == Projection::orthographic) return 1 / film_area;
    const Vec3 local = camera_to_world(camera, time).transposed().vector(direction);
    const Float cosine =
        camera.projection == Projection::panoramic ? sqrt(square(local.x) + square(local.z)) : -local.z;
    return 1 / (film_area * max(cosine, 1e-6F) * square(depth_of(camera, position, time)));
}

}  // namespace lucida
