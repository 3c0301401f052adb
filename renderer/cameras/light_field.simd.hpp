// A light field's film is a grid of views. Each is what a thin lens sees through one point of its aperture: the middle
// of that cell of the square around it. Points on the film, and in a view, go from (0, 0) at the upper left to (1, 1).
#pragma once

#include "cameras/camera.hpp"
#include "math/simd.hpp"

namespace lucida {

/// The column and the row of the view that a point of the film is in, or is nearest to.
inline Vec2 view_at(const Camera& camera, const Vec2& point) {
    const auto along = [](Float coordinate, float count) { return floor(clamp(coordinate * count, 0, count - 1)); };
    return {along(point.x, camera.views.x), along(point.y, camera.views.y)};
}

/// In radii of the aperture.
inline Vec2 pinhole_of(const Camera& camera, const Vec2& view) {
    return {(2 * view.x + 1) / camera.views.x - 1, 1 - (2 * view.y + 1) / camera.views.y};
}

inline Vec2 from_film_to_view(const Camera& camera, const Vec2& point) {
    return Vec2{point.x * camera.views.x, point.y * camera.views.y} - view_at(camera, point);
}

inline Vec2 from_view_to_film(const Camera& camera, const Vec2& view, const Vec2& point) {
    return {(view.x + point.x) / camera.views.x, (view.y + point.y) / camera.views.y};
}

}  // namespace lucida
