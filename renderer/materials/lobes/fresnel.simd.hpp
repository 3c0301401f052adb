#pragma once

#include "math/simd.hpp"

namespace lucida {

inline Color schlick_fresnel(const Color& at_normal, Float cosine) {
    const Float grazing = 1 - cosine;
    return mix(at_normal, Color::all(1), square(square(grazing)) * grazing);
}

/// Its cosine-weighted mean over the hemisphere.
inline Color mean_schlick_fresnel(const Color& at_normal) { return mix(at_normal, Color::all(1), Float(1.0F / 21)); }

struct Refraction {
    /// 1 at total internal reflection.
    Float reflectance;
    /// Of the refracted ray.
    Float cosine;
};

/// Snell's law and Fresnel's equations for unpolarised light. `relative_ior` is the far side's index over the near
/// side's.
inline Refraction dielectric_fresnel(Float cosine, Float relative_ior) {
    const Float far_squared = (square(relative_ior) - 1) + square(cosine);
    const Float far = safe_sqrt(far_squared);
    const Float perpendicular = (cosine - far) / (cosine + far);
    const Float parallel = (square(relative_ior) * cosine - far) / (square(relative_ior) * cosine + far);
    return {select(far_squared > 0, 0.5F * (square(perpendicular) + square(parallel)), 1), far / relative_ior};
}

}  // namespace lucida
