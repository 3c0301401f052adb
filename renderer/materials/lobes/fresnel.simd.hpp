#pragma once

#include "math/simd.hpp"

namespace lucida {

inline Float schlick_weight(Float cosine) { return square(square(1 - cosine)) * (1 - cosine); }

/// Fresnel's equations for unpolarised light and the complex index `ior` + i `extinction`.
inline Float conductor_fresnel(Float cosine, Float ior, Float extinction) {
    const Float sine_squared = 1 - square(cosine);
    const Float real = square(ior) - square(extinction) - sine_squared;
    const Float modulus = sqrt(square(real) + square(2 * ior * extinction));
    const Float cross_term = cosine * safe_sqrt(2 * (modulus + real));
    const auto ratio = [](Float sum, Float difference) {
        return select(sum > 0, (sum - difference) / (sum + difference), 1);
    };
    const Float perpendicular = ratio(modulus + square(cosine), cross_term);
    return 0.5F * perpendicular *
           (1 + ratio(square(cosine) * modulus + square(sine_squared), cross_term * sine_squared));
}

/// The mean over the hemisphere, weighted by the cosine, of a smooth function of the cosine (Gauss-Jacobi quadrature).
template <class Function>
inline auto hemisphere_mean(Function function) {
    return function(0.139760F) * 0.062362F + function(0.416410F) * 0.259695F + function(0.723157F) * 0.406929F +
           function(0.942896F) * 0.271014F;
}

/// How much a facet reflects.
struct Reflectance {
    /// Schlick's: the reflectance at normal incidence and at the horizon. Exact: the index and the extinction.
    Color first, second;
    bool exact = false;

    Color at(Float cosine) const {
        if (!exact) return mix(first, second, schlick_weight(cosine));
        return {conductor_fresnel(cosine, first.x, second.x), conductor_fresnel(cosine, first.y, second.y),
                conductor_fresnel(cosine, first.z, second.z)};
    }
    Color mean() const {
        return exact ? hemisphere_mean([&](float cosine) { return at(cosine); }) : mix(first, second, Float(1.0F / 21));
    }
};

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
