#include "viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lucida::viewer {
namespace {

/// In radians.
constexpr double nearest_to_pole = 0.01;
/// Relative to the coordinates. Any nearer, and single precision could not tell the camera from its target.
constexpr double least_distance = 1e-5;
/// Well within what the library takes for a coordinate.
constexpr double greatest_distance = 1e10;

Vector operator+(const Vector& a, const Vector& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
Vector operator*(const Vector& a, double factor) { return {a[0] * factor, a[1] * factor, a[2] * factor}; }
Vector operator-(const Vector& a, const Vector& b) { return a + b * -1; }
double dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
double length(const Vector& a) { return std::sqrt(dot(a, a)); }
Vector normalized(const Vector& a) { return a * (1 / length(a)); }

Vector cross(const Vector& a, const Vector& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// By Rodrigues' formula.
Vector rotated(const Vector& a, const Vector& axis, double angle) {
    return a * std::cos(angle) + cross(axis, a) * std::sin(angle) + axis * (dot(axis, a) * (1 - std::cos(angle)));
}

/// A camera that looks along its up has -Z at the top of its picture, or else +Y.
Vector right_of(const Viewpoint& view) {
    const Vector ahead = normalized(view.look_at - view.position);
    for (const Vector& top : {normalized(view.up), Vector{0, 0, -1}}) {
        if (const Vector right = cross(ahead, top); length(right) > 1e-6) return normalized(right);
    }
    return normalized(cross(ahead, {0, 1, 0}));
}

void shift(Viewpoint& view, const Vector& step) {
    view.position = view.position + step;
    view.look_at = view.look_at + step;
}

}  // namespace

void Viewpoint::orbit(double right, double upwards) {
    const Vector pole = normalized(up);
    const Vector arm = position - look_at;
    const double from_pole = std::acos(std::clamp(dot(normalized(arm), pole), -1.0, 1.0));
    const double wanted = std::clamp(from_pole - upwards, nearest_to_pole, std::numbers::pi - nearest_to_pole);
    position = look_at + rotated(rotated(arm, right_of(*this), wanted - from_pole), pole, right);
}

void Viewpoint::pan(double right, double upwards, double slope) {
    const Vector arm = position - look_at;
    const Vector across = right_of(*this);
    const double unit = height > 0 ? height : slope * length(arm);
    shift(*this, (across * right + cross(normalized(arm), across) * upwards) * unit);
}

void Viewpoint::zoom(double factor) {
    const Vector arm = position - look_at;
    const double size = (height > 0 ? height : length(arm)) / factor;
    if (factor > 1 ? size < least_distance * std::max(length(look_at), least_distance) : size > greatest_distance)
        return;
    if (height > 0) {
        height = size;
    } else {
        position = look_at + arm * (1 / factor);
    }
}

void Viewpoint::walk(double share) { shift(*this, (look_at - position) * share); }

}  // namespace lucida::viewer
