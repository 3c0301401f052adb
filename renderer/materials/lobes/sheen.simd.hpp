#pragma once

#include "materials/lobes/albedo_tables.hpp"
#include "materials/lobes/lobe.simd.hpp"
#include "sampling/table.simd.hpp"

namespace lucida {

/// The BRDF of a white sheen, times the cosine.
Float sheen_shape(SheenModel model, const Vec3& to_viewer, const Vec3& to_light, Float roughness);

/// The bright rim of cloth. It is scaled down where it would gain energy at the horizon.
class Sheen {
public:
    Sheen(SheenModel model, const Color& color, Float roughness)
        : model_(model), color_(color / look_up(sheen_albedo(model).peak, {roughness})), roughness_(roughness) {}

    Color albedo(Float cosine) const {
        return color_ * look_up(sheen_albedo(model_).albedo, {safe_sqrt(cosine), roughness_});
    }
    static Bool is_sharp() { return false; }

    Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
        return {color_ * sheen_shape(model_, to_viewer, to_light, roughness_),
                only_where(to_light.z > 0, Float(1 / (2 * pi)))};
    }

    static LobeSample sample(const Vec3& /*to_viewer*/, const Vec2& random, Float /*choice*/) {
        return {uniform_cap(random, 1)};
    }

private:
    SheenModel model_;
    Color color_;
    Float roughness_;
};

}  // namespace lucida
