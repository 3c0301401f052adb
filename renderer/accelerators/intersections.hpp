// The two tests that all textbook accelerators share. They work in double precision and lean towards a hit, so that no
// ray slips between two triangles or two cells.
#pragma once

#include <optional>

#include "math/bounds.hpp"

namespace lucida::textbook {

/// Of distances along a ray.
struct Interval {
    double entry, exit;

    bool empty() const { return !(entry <= exit); }
};

/// Finite, so that a ray which is parallel to a slab needs no case of its own.
inline double inverse_of(double rate) { return 1 / std::copysign(max(abs(rate), 1e-100), rate); }
inline Vector3d inverse_of(const Vector3d& direction) {
    return {inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z)};
}

/// Kay and Kajiya's slab test: where a ray is inside a box that has grown by `margin`.
inline Interval slab_test(const Bounds& box, double margin, const Vector3d& origin, const Vector3d& inverse_direction) {
    const Vector3d lower = (box.lower.as<double>() - origin - Vector3d::all(margin)) * inverse_direction;
    const Vector3d upper = (box.upper.as<double>() - origin + Vector3d::all(margin)) * inverse_direction;
    return {max_component(min(lower, upper)), -max_component(-max(lower, upper))};
}

struct TriangleHit {
    double distance;
    /// The weights of the second and third corners.
    double u, v;
};

/// Möller and Trumbore's test: solves origin + distance × direction = a + u (b - a) + v (c - a) by Cramer's rule.
inline std::optional<TriangleHit> moller_trumbore(const Vector3d& a, const Vector3d& b, const Vector3d& c,
                                                  const Vector3d& origin, const Vector3d& direction) {
    constexpr double overlap = 1e-11;
    const Vector3d first = b - a, second = c - a, offset = origin - a;
    const Vector3d p = cross(direction, second);
    const double determinant = dot(first, p);
    // If the ray lies in the triangle's plane, or there is no plane, only rounding errors are left of the sum.
    if (!(abs(determinant) > 1e-13 * dot(abs(first), abs(p)))) return std::nullopt;

    const double inverse = 1 / determinant;
    const double u = dot(offset, p) * inverse;
    if (u < -overlap || u > 1 + overlap) return std::nullopt;
    const Vector3d q = cross(offset, first);
    const double v = dot(direction, q) * inverse;
    if (v < -overlap || u + v > 1 + overlap) return std::nullopt;
    return TriangleHit{dot(second, q) * inverse, u, v};
}

}  // namespace lucida::textbook
