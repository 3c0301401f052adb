#pragma once

#include "cameras/light_field.simd.hpp"
#include "geometry/shape_points.simd.hpp"
#include "sampling/warps.simd.hpp"

namespace lucida {

inline Affine<Float> camera_to_world(const Camera& camera, Float time) {
    return camera.moves() ? transform_at(camera.to_world.data(), 0, time) : camera.to_world[0].as<Float>();
}

/// Even over the unit disk, or over the polygon of the blades, whose corners are on its edge.
inline Vec2 sample_aperture(const Camera& camera, const Vec2& random) {
    if (camera.aperture_blades == 0) return uniform_disk(random);
    const auto blades = static_cast<float>(camera.aperture_blades);
    const Float side = floor(random.x * blades);
    const auto corner = [&](Float index) {
        return on_circle(index * (2 * pi / blades) + (pi / 2 + camera.aperture_rotation));
    };
    return mix(corner(side), corner(side + 1), random.x * blades - side) * sqrt(random.y);
}

/// `on_film` is (0, 0) at the film's upper left corner and (1, 1) at its lower right. The direction has unit length.
inline Ray<Float> generate_ray(const Camera& camera, const Vec2& on_film, const Vec2& random, Float time) {
    const bool is_field = camera.projection == Projection::light_field;
    const Vec2 point = is_field ? from_film_to_view(camera, on_film) : on_film;
    const Vec2 view{(2 * point.x - 1) * camera.half_size.x + camera.center.x,
                    (1 - 2 * point.y) * camera.half_size.y + camera.center.y};
    Vec3 origin = Vec3::all(0);
    // Its length is that which the clipping distances count as 1.
    Vec3 direction{view.x, view.y, -1};
    if (camera.projection == Projection::orthographic) {
        origin = {view.x, view.y, 0};
        direction = {0, 0, -1};
    } else if (camera.projection == Projection::panoramic) {
        const Vec2 around = on_circle(view.x);
        const Vec2 up = on_circle(view.y);
        direction = {up.x * around.y, up.y, -up.x * around.x};
    } else if (camera.aperture_radius > 0) {
        const Vec2 lens = (is_field ? pinhole_of(camera, view_at(camera, on_film)) : sample_aperture(camera, random)) *
                          camera.aperture_radius;
        origin = {lens.x, lens.y, 0};
        direction = direction - origin / camera.focus_distance;
    }
    const Affine<Float> to_world = camera_to_world(camera, time);
    const Vec3 heading = to_world.vector(direction);
    const Float speed = length(heading);
    return {to_world.point(origin + direction * camera.clip_near), speed * (camera.clip_far - camera.clip_near),
            heading / speed, time};
}

/// Along the view axis; for a panorama, the distance.
inline Float depth_of(const Camera& camera, const Vec3& position, Float time) {
    const Affine<Float> to_world = camera_to_world(camera, time);
    return camera.projection == Projection::panoramic ? length(position - to_world.origin)
                                                      : dot(to_world.origin - position, to_world.z);
}

}  // namespace lucida
