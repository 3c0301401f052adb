#pragma once

#include "drawing/canvas.hpp"

namespace lucida::cli {

struct Series {
    Color color;
    /// Seconds, and errors as shares. Those that are not positive have no place on the axes, and are left out.
    std::vector<Point> points;
};

/// Error against time, on logarithmic axes whose labels lie within the box.
void draw_plot(Canvas& canvas, const Box& box, std::vector<Series> series, const Color& ink);

}  // namespace lucida::cli
