#pragma once

#include "math/simd.hpp"
#include "textures/program.hpp"

namespace lucida {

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
        case MathOperation::atan2: return each([](Float x, Float y) { return atan2(x, y); });
        case MathOperation::length: return Vec3::all(length(a));
        case MathOperation::dot: return Vec3::all(dot(a, b));
        case MathOperation::combine: return {a.x, b.y, c.z};
    }
    return a;
}

}  // namespace lucida
