#pragma once

#include "materials/lobes/fresnel.simd.hpp"
#include "materials/lobes/lambert.simd.hpp"

namespace lucida {

/// A matte surface that sends more light back the way it came: Fujii's form of Oren and Nayar's model, with what it
/// loses given back as by Portsmouth et al. 2024 ("EON"), or the diffuse term of Burley 2015.
class RoughMatte {
public:
    /// The lobe itself is white. The colour only says how much survives scattering again.
    RoughMatte(LobeStyle style, Float roughness, const Color& color)
        : is_burley_(style.matte == MatteModel::burley), roughness_(roughness) {
        if (is_burley_ || !style.multiscatter) return;
        const Float mean_loss = max(slope() * (horizon_term - mean_term), 1e-7F);
        returned_ = color * ((1 - mean_loss) / mean_loss) / (Color::all(1) - color * mean_loss);
    }

    static Color albedo(Float /*cosine*/) { return Color::all(1); }
    static Bool is_sharp() { return false; }

    HWY_NOINLINE Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
        const Float cosine = max(to_light.z, 0);
        const Float pdf = cosine * (1 / pi);
        if (is_burley_) {
            const Float view = schlick_weight(to_viewer.z), light = schlick_weight(cosine);
            const Float retro = roughness_ * max(1 + dot(to_viewer, to_light), 0);
            return {Color::all(pdf * ((1 - 0.5F * view) * (1 - 0.5F * light) +
                                      retro * (view + light + view * light * (retro - 1)))),
                    pdf};
        }
        const Float across = to_viewer.x * to_light.x + to_viewer.y * to_light.y;
        const Float bend = select(across > 0, across / max(cosine, to_viewer.z), across);
        const Float once = max(1 - slope() * (horizon_term - pi * bend), 0);
        return {(Color::all(once) + returned_ * (loss(to_viewer.z) * loss(cosine))) * pdf, pdf};
    }

    static LobeSample sample(const Vec3& to_viewer, const Vec2& random, Float choice) {
        return Lambert{false}.sample(to_viewer, random, choice);
    }

private:
    /// The albedo of the term that depends on the directions: at the horizon, and its mean.
    static constexpr float horizon_term = pi / 2 - 2.0F / 3;
    static constexpr float mean_term = 2 * pi / 3 - 28.0F / 15;

    Float slope() const { return roughness_ / (pi + horizon_term * roughness_); }

    Float loss(Float cosine) const {
        const Float sine = safe_sqrt(1 - square(cosine));
        const Float term =
            sine * (atan2(sine, cosine) - sine * cosine + 2.0F / 3 * (cosine * (sine + 1 / (1 + sine)) - 1));
        return slope() * max(horizon_term - term, 0);
    }

    bool is_burley_;
    Float roughness_;
    Color returned_ = Color::all(0);
};

}  // namespace lucida
