#pragma once

#include "math/simd.hpp"

namespace lucida {

/// An orthonormal basis. In its local coordinates the normal is +Z.
struct Frame {
    Vec3 tangent, bitangent, normal;

    /// Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
    static Frame around(const Vec3& normal) {
        const Float sign = copysign(Float(1), normal.z);
        const Float a = -1 / (sign + normal.z);
        const Float b = normal.x * normal.y * a;
        return {{1 + sign * square(normal.x) * a, sign * b, -sign * normal.x},
                {b, sign + square(normal.y) * a, -normal.y},
                normal};
    }

    Vec3 to_local(const Vec3& v) const { return {dot(v, tangent), dot(v, bitangent), dot(v, normal)}; }
    Vec3 to_world(const Vec3& v) const { return tangent * v.x + bitangent * v.y + normal * v.z; }
};

/// Scales first, so that the square of a very long or very short vector stays in range. Zero gives `otherwise`.
inline Vec3 normalize_or(const Vec3& v, const Vec3& otherwise) {
    const Float largest = max_component(abs(v));
    return select(largest > 1e-36F, normalize(v / largest), otherwise);
}

}  // namespace lucida
