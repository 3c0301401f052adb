#pragma once

#include "materials/lobes/lobe.simd.hpp"

namespace lucida {

/// The specular term of Blinn-Phong.
struct Highlight {
    Float exponent;
    /// (n·h)^exponent as it is, rather than Ashikhmin and Shirley's reciprocal and energy-conserving form of it.
    bool textbook;

    static Color albedo(Float /*cosine*/) { return Color::all(1); }
    static Bool is_sharp() { return false; }

    Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
        const Vec3 half = normalize(to_viewer + to_light);
        // By way of the sine, which is accurate where a high exponent needs it.
        const Float sine_squared = min(square(half.x) + square(half.y), just_below_one);
        const Float falloff = exp(0.5F * exponent * hn::Log1p(float_tag, (-sine_squared).raw));
        const Float pdf = (exponent + 1) * falloff / (8 * pi * dot(half, to_viewer));
        const Float value = textbook ? falloff : pdf * to_light.z / max(to_light.z, to_viewer.z);
        return only_where(to_light.z > 0 && half.z > 0 && dot(half, to_viewer) > 0, Scattering{Color::all(value), pdf});
    }

    LobeSample sample(const Vec3& to_viewer, const Vec2& random, Float /*choice*/) const {
        const Float height = -Float(hn::Expm1(float_tag, (log(1 - random.y) / (exponent + 1)).raw));
        return {reflect(to_viewer, uniform_cap({random.x, 1}, height))};
    }
};

}  // namespace lucida
