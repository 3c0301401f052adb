#pragma once

#include "cameras/camera.hpp"
#include "geometry/ray.hpp"
#include "sampling/warps.simd.hpp"

namespace lucida {

/// `point` is (0, 0) at the film's upper left corner and (1, 1) at its lower right. The direction has unit length.
inline Ray<Float> camera_ray(const Camera& camera, const Vec2& point, const Vec2& random) {
    Vec3 origin = Vec3::all(0);
    Vec3 direction{(2 * point.x - 1) * camera.half_size.x, (1 - 2 * point.y) * camera.half_size.y, -1};
    if (camera.aperture_radius > 0) {
        const Vec2 lens = uniform_disk(random) * camera.aperture_radius;
        origin = {lens.x, lens.y, 0};
        direction = direction * camera.focus_distance - origin;
    }
    const Affine<Float> to_world = camera.to_world.as<Float>();
    return {to_world.point(origin), infinity, normalize(to_world.vector(direction))};
}

}  // namespace lucida
