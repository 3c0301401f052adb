#pragma once

#include "math/vector.hpp"

namespace lucida {

/// An affine map, as the images of the three axes and of the origin.
template <class T>
struct Affine {
    Vector3<T> x, y, z, origin;

    static constexpr Affine identity() { return scaling({1, 1, 1}); }
    static constexpr Affine scaling(const Vector3<T>& factor) {
        return {{factor.x, 0, 0}, {0, factor.y, 0}, {0, 0, factor.z}, {0, 0, 0}};
    }
    static constexpr Affine translation(const Vector3<T>& offset) { return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset}; }
    /// Counter-clockwise about `axis`, by `angle` radians (Rodrigues' formula).
    static Affine rotation(const Vector3<T>& axis, T angle) {
        const Vector3<T> unit = normalize(axis);
        const auto turn = [&](const Vector3<T>& v) {
            return v * std::cos(angle) + cross(unit, v) * std::sin(angle) +
                   unit * (dot(unit, v) * (1 - std::cos(angle)));
        };
        return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {0, 0, 0}};
    }

    template <class Other>
    constexpr Affine<Other> as() const {
        return {x.template as<Other>(), y.template as<Other>(), z.template as<Other>(), origin.template as<Other>()};
    }

    constexpr Vector3<T> vector(const Vector3<T>& v) const { return x * v.x + y * v.y + z * v.z; }
    constexpr Vector3<T> point(const Vector3<T>& p) const { return vector(p) + origin; }
    constexpr T determinant() const { return dot(x, cross(y, z)); }
    /// The inverse transpose times the determinant: it maps a × b to (Ma) × (Mb), even where M is singular.
    constexpr Affine cofactors() const { return {cross(y, z), cross(z, x), cross(x, y), {T(0), T(0), T(0)}}; }
    constexpr Affine inverse() const {
        const T scale = T(1) / determinant();
        const Affine rows = cofactors();
        Affine result{Vector3<T>{rows.x.x, rows.y.x, rows.z.x} * scale,
                      Vector3<T>{rows.x.y, rows.y.y, rows.z.y} * scale,
                      Vector3<T>{rows.x.z, rows.y.z, rows.z.z} * scale, origin};
        result.origin = -result.vector(origin);
        return result;
    }

    /// `inner` acts first.
    friend constexpr Affine operator*(const Affine& outer, const Affine& inner) {
        return {outer.vector(inner.x), outer.vector(inner.y), outer.vector(inner.z), outer.point(inner.origin)};
    }
    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

using Transform = Affine<double>;

}  // namespace lucida
