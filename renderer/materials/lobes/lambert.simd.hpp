#pragma once

#include "materials/lobes/lobe.simd.hpp"

namespace lucida {

/// White, and equally bright from all directions.
struct Lambert {
    /// Whether the light comes from the far side.
    bool translucent;

    static Color albedo(Float /*cosine*/) { return Color::all(1); }
    static Bool is_sharp() { return false; }

    Scattering evaluate(const Vec3& /*to_viewer*/, const Vec3& to_light) const {
        const Float pdf = max(translucent ? -to_light.z : to_light.z, 0) * (1 / pi);
        return {Color::all(pdf), pdf};
    }

    LobeSample sample(const Vec3& /*to_viewer*/, const Vec2& random, Float /*choice*/) const {
        const Vec3 direction = cosine_hemisphere(random);
        return {translucent ? through_plane(direction) : direction, translucent};
    }
};

}  // namespace lucida
