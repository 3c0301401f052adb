#pragma once

#include "materials/lobes/lobe_style.hpp"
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

/// How far the reflectance of a dielectric has risen from that at normal incidence towards 1.
inline Float dielectric_weight(Float cosine, Float ior) {
    const Float at_normal = square((ior - 1) / (ior + 1));
    return clamp((dielectric_fresnel(cosine, ior).reflectance - at_normal) / (1 - at_normal), 0, 1);
}

/// How much a facet reflects.
struct Reflectance {
    /// The reflectance at normal incidence and at the horizon. For a conductor: the index and the extinction.
    Color first, second;
    FresnelCurve curve = FresnelCurve::schlick;
    /// For a tinted curve, what multiplies Schlick's at 82 degrees (Kutz et al. 2021). For a dielectric, its index.
    Color edge = Color::all(1);

    Color at(Float cosine) const {
        return curve == FresnelCurve::schlick ? mix(first, second, schlick_weight(cosine)) : off_schlick(cosine);
    }
    Color mean() const {
        if (curve == FresnelCurve::schlick) return mix(first, second, Float(1.0F / 21));
        return hemisphere_mean([&](float cosine) { return off_schlick(cosine); });
    }

private:
    HWY_NOINLINE Color off_schlick(Float cosine) const {
        if (curve == FresnelCurve::dielectric) return mix(first, second, dielectric_weight(cosine, edge.x));
        if (curve == FresnelCurve::conductor) {
            return {conductor_fresnel(cosine, first.x, second.x), conductor_fresnel(cosine, first.y, second.y),
                    conductor_fresnel(cosine, first.z, second.z)};
        }
        const auto dip = [](Float at) { return at * (1 - at) * schlick_weight(at); };
        const Float deepest = 1.0F / 7;
        const Color lost = mix(first, second, schlick_weight(deepest)) * (Color::all(1) - edge);
        return max(mix(first, second, schlick_weight(cosine)) - lost * (dip(cosine) / dip(deepest)), Color::all(0));
    }
};

/// (η - 1) / (η + 1) at η = 10.
inline constexpr float largest_ior_contrast = 9.0F / 11;

/// From 0 to 1, with an index of 1 in the middle and the finest steps around it.
inline Float ior_coordinate(Float relative_ior) {
    const Float contrast = (relative_ior - 1) / (relative_ior + 1);
    return 0.5F + 0.5F * copysign(sqrt(abs(contrast) / largest_ior_contrast), contrast);
}

}  // namespace lucida
