#pragma once

#include <array>
#include <cstddef>

namespace lucida {

/// The point of the Bézier curve over the first `count` points, `step` of `steps` along it. The same curve run
/// backwards gives the very same points, and its ends are its control points exactly.
template <class Point, std::size_t Room>
Point de_casteljau(std::array<Point, Room> points, std::size_t count, double step, double steps = 1) {
    const double done = step / steps, left = (steps - step) / steps;
    while (--count > 0) {
        for (std::size_t i = 0; i < count; ++i) points[i] = points[i] * left + points[i + 1] * done;
    }
    return points[0];
}

}  // namespace lucida
