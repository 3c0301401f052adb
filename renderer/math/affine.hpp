#pragma once

#include <initializer_list>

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
    /// Of the linear part.
    constexpr Affine transposed() const {
        return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {T(0), T(0), T(0)}};
    }
    constexpr Affine inverse() const {
        Affine result = cofactors().transposed() * (T(1) / determinant());
        result.origin = -result.vector(origin);
        return result;
    }

    /// These three go entry by entry.
    friend constexpr Affine operator+(const Affine& a, const Affine& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z, a.origin + b.origin};
    }
    friend constexpr Affine operator-(const Affine& a, const Affine& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z, a.origin - b.origin};
    }
    friend constexpr Affine operator*(const Affine& a, const T& b) { return {a.x * b, a.y * b, a.z * b, a.origin * b}; }
    /// `inner` acts first.
    friend constexpr Affine operator*(const Affine& outer, const Affine& inner) {
        return {outer.vector(inner.x), outer.vector(inner.y), outer.vector(inner.z), outer.point(inner.origin)};
    }
    friend bool operator==(const Affine&, const Affine&) = default;
};

using Transform = Affine<double>;

/// At `position`, with -Z along the unit vector `forward` and +Y towards the unit vector `up`. If those two are
/// parallel, +Y is towards the world's -Z instead, or else its +Y.
inline Transform looking_along(const Vector3d& position, const Vector3d& forward, const Vector3d& up) {
    Vector3d right{0, 0, 0};
    for (const Vector3d& top : {up, Vector3d{0, 0, -1}, Vector3d{0, 1, 0}}) {
        if (length(right) <= 1e-9) right = cross(forward, top);
    }
    return {normalize(right), cross(normalize(right), forward), -forward, position};
}

}  // namespace lucida
