#pragma once

#include "materials/lobes/albedo_tables.hpp"
#include "materials/lobes/lobe.simd.hpp"
#include "sampling/table.simd.hpp"

namespace lucida {

/// Times the cosine: Estevez and Kulla's distribution of fibres (2017), with Neubelt and Pettineo's visibility.
inline Float sheen_shape(const Vec3& to_viewer, const Vec3& to_light, Float roughness) {
    const Float exponent = 1 / mix(Float(0.05F), Float(1), square(roughness));
    const Vec3 half = normalize(to_viewer + to_light);
    const Float density = (2 + exponent) * power(square(half.x) + square(half.y), 0.5F * exponent) / (2 * pi);
    return only_where(to_light.z > 0 && to_viewer.z > 0,
                      density * to_light.z / (4 * (to_light.z + to_viewer.z - to_light.z * to_viewer.z)));
}

/// The bright rim of cloth. It is scaled down where it would gain energy at the horizon.
class Sheen {
public:
    Sheen(const Color& color, Float roughness)
        : color_(color / look_up(sheen_peak_albedo(), {roughness})), roughness_(roughness) {}

    Color albedo(Float cosine) const { return color_ * look_up(sheen_albedo(), {safe_sqrt(cosine), roughness_}); }
    static Bool is_sharp() { return false; }

    Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
        return {color_ * sheen_shape(to_viewer, to_light, roughness_), only_where(to_light.z > 0, Float(1 / (2 * pi)))};
    }

    static LobeSample sample(const Vec3& /*to_viewer*/, const Vec2& random, Float /*choice*/) {
        return {uniform_cap(random, 1)};
    }

private:
    Color color_;
    Float roughness_;
};

}  // namespace lucida
