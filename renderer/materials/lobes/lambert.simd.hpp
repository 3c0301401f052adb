#pragma once

#include "materials/lobes/lobe.simd.hpp"

namespace lucida {

struct Lambert {
    static constexpr bool glossy = false;
    Frame frame;
    Color color;

    Float weight(const Vec3& /*to_viewer*/) const { return average(color); }

    Scattering evaluate(const Vec3& /*to_viewer*/, const Vec3& to_light) const {
        const Float pdf = max(to_light.z, 0) * (1 / pi);
        return {color * pdf, pdf};
    }

    static LobeSample sample(const Vec3& /*to_viewer*/, const Vec2& random, Float /*choice*/) {
        return {cosine_hemisphere(random)};
    }
};

}  // namespace lucida
