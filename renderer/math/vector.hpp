// Points, directions and colours, over float, double or a vector of lanes.
#pragma once

#include "math/scalar.hpp"

namespace lucida {

template <class T>
struct Vector2 {
    T x, y;

    friend constexpr Vector2 operator+(const Vector2& a, const Vector2& b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vector2 operator-(const Vector2& a, const Vector2& b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vector2 operator*(const Vector2& a, const T& b) { return {a.x * b, a.y * b}; }
    friend bool operator==(const Vector2&, const Vector2&) = default;
};

template <class T>
struct Vector3 {
    T x, y, z;

    static constexpr Vector3 all(const T& value) { return {value, value, value}; }
    template <class Other>
    constexpr Vector3<Other> as() const {
        return {Other(x), Other(y), Other(z)};
    }
    constexpr const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    friend constexpr Vector3 operator-(const Vector3& a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vector3 operator+(const Vector3& a, const Vector3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vector3 operator-(const Vector3& a, const Vector3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vector3 operator*(const Vector3& a, const Vector3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend constexpr Vector3 operator/(const Vector3& a, const Vector3& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
    friend constexpr Vector3 operator*(const Vector3& a, const T& b) { return {a.x * b, a.y * b, a.z * b}; }
    friend constexpr Vector3 operator/(const Vector3& a, const T& b) { return a * (T(1) / b); }
    friend constexpr Vector3& operator+=(Vector3& a, const Vector3& b) { return a = a + b; }
    friend bool operator==(const Vector3&, const Vector3&) = default;
};

using Vector2f = Vector2<float>;
using Vector2d = Vector2<double>;
using Vector3f = Vector3<float>;
using Vector3d = Vector3<double>;

template <class T>
constexpr T dot(const Vector3<T>& a, const Vector3<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class T>
constexpr Vector3<T> cross(const Vector3<T>& a, const Vector3<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class T>
constexpr T squared_length(const Vector3<T>& a) {
    return dot(a, a);
}
template <class T>
inline T length(const Vector3<T>& a) {
    return sqrt(dot(a, a));
}
template <class T>
inline Vector3<T> normalize(const Vector3<T>& a) {
    return a / length(a);
}
/// The mirror image of `direction` about the unit vector `normal`. Both point away from the surface.
template <class T>
constexpr Vector3<T> reflect(const Vector3<T>& direction, const Vector3<T>& normal) {
    return normal * (T(2) * dot(direction, normal)) - direction;
}

template <class T>
inline Vector3<T> abs(const Vector3<T>& a) {
    return {abs(a.x), abs(a.y), abs(a.z)};
}
template <class T>
constexpr Vector3<T> min(const Vector3<T>& a, const Vector3<T>& b) {
    return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
template <class T>
constexpr Vector3<T> max(const Vector3<T>& a, const Vector3<T>& b) {
    return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
template <class T>
constexpr T max_component(const Vector3<T>& a) {
    return max(a.x, max(a.y, a.z));
}
template <class T>
constexpr T sum(const Vector3<T>& a) {
    return a.x + a.y + a.z;
}
template <class T>
constexpr T average(const Vector3<T>& a) {
    return sum(a) * T(1.0F / 3);
}
/// Of a linear Rec.709 colour.
template <class T>
constexpr T luminance(const Vector3<T>& color) {
    return dot(color, {T(0.2126F), T(0.7152F), T(0.0722F)});
}

}  // namespace lucida
