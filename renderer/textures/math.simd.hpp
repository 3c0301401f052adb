#pragma once

#include "image/texels.simd.hpp"
#include "math/frame.simd.hpp"
#include "textures/program.hpp"

namespace lucida {

/// Hue, saturation and value. The hue goes from 0 to 1, and is 0 for a grey.
inline Vec3 to_hsv(const Color& color) {
    const Float value = max_component(color);
    const Float chroma = value + max_component(-color);
    const Float sixths =
        select(color.x == value, (color.y - color.z) / chroma,
               select(color.y == value, 2 + (color.z - color.x) / chroma, 4 + (color.x - color.y) / chroma));
    const Bool has_hue = chroma > 0 && abs(value) > 0;
    return {only_where(has_hue, sixths / 6 - floor(sixths / 6)), only_where(has_hue, chroma / value), value};
}

inline Color from_hsv(const Vec3& hsv) {
    const auto channel = [&](float own_hue) {
        const Float turns = hsv.x - own_hue;
        return hsv.z * (1 - hsv.y * clamp(6 * abs(turns - floor(turns + 0.5F)) - 1, 0, 1));
    };
    return {channel(0), channel(1.0F / 3), channel(2.0F / 3)};
}

inline Vec3 compute(MathOperation operation, const Vec3& a, const Vec3& b, const Vec3& c) {
    const auto each = [&](auto function) { return Vec3{function(a.x, b.x), function(a.y, b.y), function(a.z, b.z)}; };
    const auto turned = [](Float angle) { return on_circle(angle - 2 * pi * floor(angle / (2 * pi))); };
    switch (operation) {
        case MathOperation::add: return a + b;
        case MathOperation::subtract: return a - b;
        case MathOperation::multiply: return a * b;
        case MathOperation::divide: return each([](Float x, Float y) { return only_where(abs(y) > 0, x / y); });
        case MathOperation::multiply_add: return a * b + c;
        case MathOperation::mix: return mix(a, b, c);
        case MathOperation::minimum: return min(a, b);
        case MathOperation::maximum: return max(a, b);
        case MathOperation::power:
            return each([](Float x, Float y) {
                const Float magnitude = power(abs(x), y);
                const Bool odd = (truncate(y) & 1) == 1;
                return select(x >= 0, magnitude, only_where(floor(y) == y, select(odd, -magnitude, magnitude)));
            });
        case MathOperation::less_than: return each([](Float x, Float y) { return only_where(x < y, Float(1)); });
        case MathOperation::greater_than: return each([](Float x, Float y) { return only_where(x > y, Float(1)); });
        case MathOperation::absolute: return abs(a);
        case MathOperation::floor: return each([](Float x, Float) { return floor(x); });
        case MathOperation::fraction: return each([](Float x, Float) { return x - floor(x); });
        case MathOperation::square_root: return each([](Float x, Float) { return safe_sqrt(x); });
        case MathOperation::sine: return each([&](Float x, Float) { return turned(x).y; });
        case MathOperation::cosine: return each([&](Float x, Float) { return turned(x).x; });
        case MathOperation::atan2:
            return each([](Float x, Float y) { return only_where(abs(x) + abs(y) > 0, atan2(x, y)); });
        case MathOperation::length: return Vec3::all(length(a));
        case MathOperation::dot: return Vec3::all(dot(a, b));
        case MathOperation::combine: return {a.x, b.y, c.z};
        case MathOperation::logarithm: return each([](Float x, Float) { return only_where(x > 0, log(x)); });
        case MathOperation::exponential: return each([](Float x, Float) { return exp(min(x, 88)); });
        case MathOperation::cross: return cross(a, b);
        case MathOperation::normalize: return normalize_or(a, Vec3::all(0));
        case MathOperation::select:
            return {select(c.x == 0, a.x, b.x), select(c.y == 0, a.y, b.y), select(c.z == 0, a.z, b.z)};
        case MathOperation::to_hsv: return to_hsv(a);
        case MathOperation::from_hsv: return from_hsv(a);
        case MathOperation::from_srgb: return each([](Float x, Float) { return srgb_to_linear(x); });
    }
    return a;
}

}  // namespace lucida
