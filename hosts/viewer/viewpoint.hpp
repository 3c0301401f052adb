#pragma once

#include <array>

namespace lucida::viewer {

using Vector = std::array<double, 3>;

/// Where the camera is, and the moves that a user makes with it.
struct Viewpoint {
    Vector position{};
    Vector look_at{};
    Vector up{};
    /// Of an orthographic camera's view; 0 for any other.
    double height = 0;

    /// Moves the camera to its right and upwards around look_at, by angles in radians. It stops short of the poles.
    void orbit(double right, double upwards);
    /// Moves the camera and look_at, by heights of the view there. `slope` is that height at the distance 1.
    void pan(double right, double upwards, double slope);
    /// Makes what is at look_at so many times as large.
    void zoom(double factor);
    /// Moves the camera and look_at ahead, by a share of the distance between them.
    void walk(double share);

    bool operator==(const Viewpoint& /*other*/) const = default;
};

}  // namespace lucida::viewer
